"""Questions to do by hand: one generator behind the practice notebook and `teachkit exam`.

>>> heap = question("heap", seed=1, level=1)
>>> lines = [line for step, line in heap.worked()]
>>> heap.judge(lines).next is None
True
"""

from teachkit.practice.protocol import Question
from teachkit.practice.topics import TOPICS, question
from teachkit.practice.widget import Practice

__all__ = ["TOPICS", "Practice", "Question", "question"]
