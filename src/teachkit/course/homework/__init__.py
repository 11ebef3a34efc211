"""From a roster to a gradebook, and back to the LMS.

assign   takes a `roster`, and writes the `sheets` and the teacher's record, the `assignment`
mark     adds `submissions` from `archives` to those it keeps, and asks `senders` whose they are.
         Their `results` come from `running` each once in the `sandbox`, and `scoring` that.
         It joins those with what the teacher typed in the `gradebook`, and writes the `reports`
         and the files for the `lms`
"""
