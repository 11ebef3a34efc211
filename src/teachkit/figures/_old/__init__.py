"""The widgets that are not yet ported use these."""
