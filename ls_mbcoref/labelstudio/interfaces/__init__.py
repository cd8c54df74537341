"""One module for each config in label_configs/."""

from ls_mbcoref.labelstudio.interfaces.base import Interface, InterfaceName
from ls_mbcoref.labelstudio.interfaces.grounded import Grounded
from ls_mbcoref.labelstudio.interfaces.relations import Relations
from ls_mbcoref.labelstudio.interfaces.span import FreeSpan

INTERFACES: dict[InterfaceName, type[Interface]] = {"grounded": Grounded, "span": FreeSpan, "relations": Relations}
