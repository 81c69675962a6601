import json


def big_preppers(folder, categories, values, scenarios):
    """A pack file with long names, in which every scenario multiplies every category."""
    names = [f"Category {n} {'with a long name ' * 3}"[:60].strip() for n in range(categories)]
    lines = [
        'game = "preppers"',
        'name = "Big"',
        f"categories = {json.dumps(names)}",
        f"values = {list(range(values))}",
    ]
    for day in range(scenarios):
        multipliers = ", ".join(f'"{name}" = {2 + (day + n) % 98}' for n, name in enumerate(names))
        lines += ["[[scenarios]]", f'name = "Day {day}"', f"multipliers = {{{multipliers}}}"]
    path = folder / "big.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
