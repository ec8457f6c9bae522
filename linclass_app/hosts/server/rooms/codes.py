"""A room's code follows from its key, so any server can tell the teacher from anyone else, and needs no record.

Its first two characters are from the teacher's replica cookie, by which a proxy sends the phones to that replica.
The other six are a hash of the key: a slow one, as a quick one this short could be matched by trying keys.
"""

import hashlib
import re
import secrets

# No vowels, so no words, and nothing that looks like another character.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
LETTERS = 6
CODE = re.compile(rf"[0-9a-f]{{2}}[{ALPHABET}]{{{LETTERS}}}")
KEY = re.compile(r"[0-9a-f]{2}[A-Za-z0-9_-]{32}")
# scrypt's: 32 MB, and about a tenth of a second.
COST = 2**15


def new_key(replica: str) -> str:
    return (replica if re.fullmatch("[0-9a-f]{2}", replica) else secrets.token_hex(1)) + secrets.token_urlsafe(24)


def code_of(key: str) -> str:
    digest = hashlib.scrypt(key.encode(), salt=b"linclass-room", n=COST, r=8, p=1, maxmem=2**26, dklen=8)
    number = int.from_bytes(digest)
    return key[:2] + "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(LETTERS))
