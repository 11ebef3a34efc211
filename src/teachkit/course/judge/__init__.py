"""A judge for whole programs, which shows the smallest input on which one is wrong.

problems   the three problems: their tests, answers and pictures; `valid` has their limits
judging    runs the tests with `running`, and has `shrinking` cut down the one that fails
samples    right and wrong programs, from `programs/`
package    a problem as a Kattis package
"""

from teachkit.course.judge.judging import Verdict, judge
from teachkit.course.judge.samples import compare_times, listing, source

__all__ = ["Verdict", "compare_times", "judge", "listing", "source"]
