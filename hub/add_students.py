"""Give each student a system user for the hub, and print a line `login,password` for each new one.

Run it as root. A student who already has a user keeps it, with its password.
"""

import argparse
import grp
import os
import pwd
import re
import secrets
import subprocess
import sys

GROUP = os.environ.get("COURSE_GROUP", "keys-and-lights")
LOGIN = re.compile(r"[a-z][a-z0-9-]{0,30}[a-z0-9]")  # It is also the name of a subdomain.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logins", nargs="+", metavar="LOGIN")
    parser.add_argument("--homes", default="/home", help="where to make their home folders")
    arguments = parser.parse_args()
    # The hub lowers the case of a login, and a list saved on Windows has a mark and line ends.
    logins = dict.fromkeys(it.strip("\ufeff\r ").lower() for it in arguments.logins if it.strip())
    groups = {group.gr_name: group.gr_mem for group in grp.getgrall()}
    taken = {user.pw_name for user in pwd.getpwall()} | {*groups, GROUP}
    new = [login for login in logins if login not in groups.get(GROUP, [])]

    def refuse(why: str) -> None:
        parser.exit(2, f"{why}; no student was added\n")

    for login in new:
        if not LOGIN.fullmatch(login):
            refuse(f"{login!r} is no login: use 2 to 32 of a-z, 0-9 and -, with a letter first")
        if login in taken or os.path.lexists(os.path.join(arguments.homes, login)):
            refuse(f"{login!r} is already a user, a group or a home here: choose another login")
    if os.geteuid() != 0:
        refuse("only root can add users")

    subprocess.run(["groupadd", "--force", GROUP], check=True)
    for login in new:
        password = "".join(secrets.choice(LETTERS) for _ in range(12))
        home = os.path.abspath(os.path.join(arguments.homes, login))
        options = ["--create-home", "--home-dir", home, "--key", "HOME_MODE=0700"]
        options += ["--user-group", "--groups", GROUP, "--shell", "/bin/bash"]
        subprocess.run(["useradd", *options, login], check=True)
        subprocess.run(["chpasswd"], input=f"{login}:{password}\n", text=True, check=True)
        print(f"{login},{password}", flush=True)
    print(f"added {len(new)}; {len(logins) - len(new)} had a user already", file=sys.stderr)


if __name__ == "__main__":
    main()
