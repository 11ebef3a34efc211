"""Each lesson's questions as the teacher has them: with their answers, unseen cases and schemes.

What a student may see of them is in `teachkit.exercises.homework`, which imports none of this.
"""
