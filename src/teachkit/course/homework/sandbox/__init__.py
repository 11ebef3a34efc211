"""Where a student's code runs: Pyodide under Deno, with no files, network or processes.

runtime   the files that it starts from, made once in the cache
process   one Deno process, and the limits that are kept from outside it
host.js   what Deno runs: it loads Python, gives up every permission, and passes messages on
parcel    cases and a teacher's own `run`, packed so that they cross to another Python
inside/   the only part of `course/` that enters it
"""
