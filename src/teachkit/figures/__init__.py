"""Every picture and widget. Lessons reach them through `teachkit.draw` and `teachkit.widgets`."""
