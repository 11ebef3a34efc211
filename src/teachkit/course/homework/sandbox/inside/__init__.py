"""Runs in the sandbox, beside a student's code. Nothing here is trusted, or knows an answer.

probe      answers the marker's requests, in plain data
cells      a notebook's code, run one statement at a time
stand_ins  for what a student's Jupyter has and the sandbox lacks
wide       numpy's integers at 64 bits, as on the student's computer
plain_data a result as JSON
rebuild    opens a parcel
"""
