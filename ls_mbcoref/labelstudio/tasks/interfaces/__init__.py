"""One module for each config in label_configs/."""

from ls_mbcoref.labelstudio.tasks.interfaces.base import Interface, InterfaceName
from ls_mbcoref.labelstudio.tasks.interfaces.full import Full
from ls_mbcoref.labelstudio.tasks.interfaces.grounded import Grounded
from ls_mbcoref.labelstudio.tasks.interfaces.relations import Relations
from ls_mbcoref.labelstudio.tasks.interfaces.span import FreeSpan

INTERFACES: dict[InterfaceName, type[Interface]] = {
    "grounded": Grounded,
    "span": FreeSpan,
    "relations": Relations,
    "full": Full,
}
