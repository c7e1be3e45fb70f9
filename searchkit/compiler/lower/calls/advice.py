"""What to write instead of a call that does not compile."""

from searchkit.compiler.front.source import package_of

QUIET = "take it out, or pass progress= to watch the search"
_BY_NAME = "write the attribute's name out, as in box.size"
_ADVICE = {
    **dict.fromkeys(("builtins.print", "logging", "pprint", "warnings"), QUIET),
    "random": "draw the numbers in __init__, or for a local search in random_action(state, rng)",
    "time": "pass time_limit= instead",
    "builtins.setattr": _BY_NAME,
    "builtins.vars": _BY_NAME,
    "builtins.delattr": "set the attribute to None",
    "builtins.id": "give each object a number of its own, and compare those",
    "builtins.issubclass": "use isinstance",
    "builtins.memoryview": "index the bytes themselves",
    "builtins.object": "use None to stand for no value",
    **dict.fromkeys(("sitebuiltins", "sys.exit"), "take it out; to end the search, raise an error"),
    "collections": "use a plain dict, list or str; a dict keeps its order",
    "functools": "call a plain function or method",
    "hashlib": "in a key, return the value itself and not its digest",
    "operator": "write the operator or the call itself, in a lambda if need be",
    "types": "use a dataclass",
}
_ANY_ADVICE = "it is not known to be pure; call it in __init__ if you can, and keep the answer"


def advice_on(target: object) -> str:
    name, package = getattr(target, "__name__", ""), package_of(target)
    return _ADVICE.get(f"{package}.{name}") or _ADVICE.get(package, _ANY_ADVICE)
