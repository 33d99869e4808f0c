"""One page for the whole class, from which each student takes their own paper by their id.

An id, stretched by PBKDF2, gives a key. The key's hashes name that student's entry and encrypt it.
`assets/class_file.js` does the same to open it.
"""

import secrets
from base64 import b64encode
from collections import Counter
from hashlib import pbkdf2_hmac, sha256

from .pages import page
from .papers import Homework

ROUNDS = 50_000  # they slow down the guessing of ids, and cannot stop it


def class_file(homework: Homework, data: dict[str, bytes]) -> bytes:
    """A student may not know the platform's id for them, so each of their others leads to it."""
    salt, students = secrets.token_hex(16), homework.students
    uses = Counter(id.lower() for student in students for id in {student.id, *student.ids})
    others = {id: f"={s.id}".encode() for s in students for id in s.ids if uses[id.lower()] == 1}
    papers = {student.id: homework.paper(student).path.read_bytes() for student in students}
    entries = dict(sorted(sealed(id, entry, salt) for id, entry in (others | papers).items()))
    lock = {"salt": salt, "rounds": ROUNDS, "entries": entries}
    files = {name: b64encode(content).decode() for name, content in data.items()}
    return page("class", title=homework.title, sealed=lock, data=files)


def sealed(student_id: str, notebook: bytes, salt: str) -> tuple[str, str]:
    """An entry's name and its content."""
    key = pbkdf2_hmac("sha256", student_id.lower().encode(), salt.encode(), ROUNDS).hex()
    name, *stream = (sha256(f"{key} {i}".encode()).digest() for i in range(len(notebook) // 32 + 2))
    hidden = bytes(a ^ b for a, b in zip(notebook, b"".join(stream), strict=False))
    return name.hex(), b64encode(hidden).decode()
