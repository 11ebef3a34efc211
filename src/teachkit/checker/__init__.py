"""The engine behind every check.

kinds        what an exercise is: a prediction, a construction or a function
judge        is this answer right? A pure function from an exercise and an answer to a verdict
why_refused  what is said about an answer that is not
repair       finds a slip by trying each of the small `edits` on the learner's code
patterns     what the wrong results have in common, and where the first one differs
traps        the words for those slips, and for Python's own errors
verdict      what the judge returns
trials       one run of a learner's function on one case
guard        the limits on that run, which `watch` counts
values       a result read by what it holds, whatever its type
source       the text of a stub or of a worked solution
cards        a verdict's words on the page, and `pictures` its drawing
progress     a lesson's exercises, as its notebook sees them
"""
