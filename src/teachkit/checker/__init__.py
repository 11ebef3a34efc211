"""The engine behind every check. Its files import downwards only, in about this order.

progress       a lesson's exercises, as its notebook sees them
prediction, construction, function
               the three kinds of exercise, each with its verdict
causes         what a refused function is proved to do
repair, steps  where it goes wrong: one of the small `edits` that mends it, or a step of its run
patterns, pictures
               what its wrong results share, and their drawing
trials         one run of a function on one case, and whether the result is right
exercise       what every exercise has, and what a known mistake is
apart          copies of a learner's functions, so that a check changes nothing of theirs
verdict        what a check returns, which `cards` puts on the page
traps          words for Python's own traps and errors
guard          the limits on a run, which `watch` counts
values, source a result read by what it holds, and a function's text
"""
