"""One attribute of CoNLL-U's last column. conllu's parser would not write the others back as they were."""


def attribute_of(misc: str, name: str) -> str:
    return next((item[len(name) + 1 :] for item in misc.split("|") if item.startswith(f"{name}=")), "")


def with_attribute(misc: str, name: str, value: str) -> str:
    """An empty value removes the attribute. A new one goes where the alphabet puts it, as UD asks."""
    if value == attribute_of(misc, name):
        return misc
    items = [] if misc == "_" else misc.split("|")
    written = [f"{name}={value}"] if value else []
    names = [item.partition("=")[0] for item in items]
    if name in names:
        items[names.index(name) : names.index(name) + 1] = written
    else:
        place = next((place for place, other in enumerate(names) if other.lower() > name.lower()), len(items))
        items[place:place] = written
    return "|".join(items) or "_"
