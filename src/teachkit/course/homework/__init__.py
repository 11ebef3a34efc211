"""From a roster to a gradebook.

assign   takes a `roster`, and writes the `sheets` and the teacher's record, the `assignment`
mark     finds the `submissions`, has `running` run each with `probe` inside and `scoring` judge
         what comes back, and writes the `gradebook` and the `reports`
"""
