"""Judge a number, a label, an array or a dict."""

from typing import Any

from .answers import as_items, brief, builtin, form, is_percentage, is_rounded, same, wrong_form
from .keys import Key
from .verdicts import WRONG, Fault, Finding, correct, mistake, offer, untouched

PERCENTAGE = "That is a percentage. Give a number from 0 to 1."
TOO_ROUNDED = "That is too rounded to tell. Give it with all its decimals."


def compare_value(key: Key, got: Any) -> Finding:
    expected, yours = like(got, key.answer), f"Yours: {brief(got)}"
    if same(expected, got, key.tolerance):
        return correct(f"The answer is {brief(got)}.")
    causes = mistakes_that_give(got, key)
    for right in [expected, *(like(got, v) for v in key.also_right)]:
        if same(right, got, key.tolerance) or (is_rounded(right, got, fewest=3) and not causes):
            return correct(f"The solution gives {brief(expected)}, and yours is as good.")
    if same(like(got, key.starter), got, 0):
        return untouched(key.bug, yours)

    wanted, given = items_of(expected), items_of(got)
    wrong = [at for at in wanted if not same(wanted[at], given.get(at, ...), key.tolerance)]
    fewest = 1 if isinstance(expected, float) and abs(expected) > 1 else 2
    fact = no_option(key, expected, got) or wrong_form(expected, got) or "That is not the answer."
    if is_rounded(expected, got, fewest):
        found = mistake(TOO_ROUNDED, yours, Fault.FORM)
    elif len(causes) == 1 and all(isinstance(item, str | bool) for item in given.values() or [got]):
        found = mistake(causes[0], yours, Fault.KNOWN)  # an option shows what the student believes
    elif is_percentage(expected, got):
        found = mistake(PERCENTAGE, yours, Fault.FORM)
    elif causes:
        found = offer(fact, causes, yours)
    elif 0 < len(wrong) < len(wanted) == len(given):
        parts = "rows" if isinstance(wanted[wrong[0]], list) else "places"
        where = f"It is wrong in {len(wrong)} of {len(wanted)} {parts}, first at [{wrong[0]!r}]."
        found = Finding(WRONG, where, yours)
    else:
        found = Finding(WRONG, fact, yours)
    return found._replace(share=1 - len(wrong) / len(wanted) if wanted else 0.0)


def no_option(key: Key, expected: Any, got: Any) -> str | None:
    """What to type, if the key's answers are words or letters and this is made of others."""
    known = [item for v in (expected, *key.mistakes.values()) for item in as_items(builtin(v))]
    options = sorted({item for item in known if isinstance(item, str)})
    is_option = all(any(same(option, item, 0) for option in options) for item in as_items(got))
    if is_option or len(options) < 3 or not isinstance(as_items(expected)[0], str):
        return None
    each = f"{form(expected)} separate items, each " if isinstance(expected, list) else ""
    return f"Give {each}one of {brief(options)[1:-1]}."


def like(got: Any, value: Any) -> Any:
    """One of the key's values as plain data, with a Series as a dict if the answer is one."""
    return builtin(value, isinstance(got, dict))


def items_of(value: Any) -> dict[Any, Any]:
    """A list's or a dict's items, by their places. Any other value has none."""
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def mistakes_that_give(got: Any, key: Key) -> list[str]:
    """The messages of the key's mistakes that give this value, exactly or else once rounded."""
    wrongs = {message: like(got, wrong) for message, wrong in key.mistakes.items()}
    exact = [message for message, wrong in wrongs.items() if same(wrong, got, key.tolerance)]
    return exact or [message for message, wrong in wrongs.items() if is_rounded(wrong, got, 2)]
