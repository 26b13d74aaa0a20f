"""The difference between two JSON values.

The log stores each entry's difference, so a stored game replays with no rules code at all.
A step is `[path]` to delete, `[path, value]` to set, or `[path, keep, tail]` to cut a list
to `keep` items and extend it.
"""

from typing import Any

Delta = list[list[Any]]


def between(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Delta:
    steps: Delta = []
    if isinstance(old, dict) and isinstance(new, dict):
        steps += [[[*path, key]] for key in old.keys() - new.keys()]
        for key, value in new.items():
            if key not in old:
                steps.append([[*path, key], value])
            elif old[key] != value:
                steps += between(old[key], value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        changed = [i for i, (was, now) in enumerate(zip(old, new, strict=False)) if was != now]
        if len(old) == len(new) and len(changed) <= 4:
            for index in changed:
                steps += between(old[index], new[index], (*path, index))
        else:
            keep = changed[0] if changed else min(len(old), len(new))
            steps.append([list(path), keep, new[keep:]])
    elif old != new:
        steps.append([list(path), new])
    return steps


def apply(value: Any, delta: Delta) -> None:
    """Change `value` in place. It takes over the delta's lists and objects."""
    for path, *change in delta:
        parent = value
        for key in path[:-1]:
            parent = parent[key]
        if not change:
            del parent[path[-1]]
        elif len(change) == 1:
            parent[path[-1]] = change[0]
        else:
            parent[path[-1]][change[0] :] = change[1]
