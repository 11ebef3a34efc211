"""The tuned forms behind `escape`, `distances` and `collect`. Start reading at `choose.py`."""
