"""What a shader reads from the object or instance that it shades."""

from typing import Any

import numpy as np

from .arrays import Array
from .cycles_values import object_random
from .shader_inputs import Kind, ShaderInput


def object_value(instance: Any, read: ShaderInput) -> Array | None:
    """Three numbers, or None for an attribute of geometry nodes' instances, which scripts are not given."""
    thing = instance.object
    value: Any
    match read.kind:
        case Kind.LOCATION:
            value = instance.matrix_world.translation
        case Kind.OBJECT_COLOUR:
            value = thing.color[:3]
        case Kind.OBJECT_ALPHA:
            value = thing.color[3]
        case Kind.OBJECT_INDEX:
            value = thing.pass_index
        case Kind.RANDOM:
            value = object_random(instance)
        case Kind.INSTANCER_GENERATED:
            value = 0.5 * np.array(instance.orco) - 0.5 if instance.is_instance else 0
        case Kind.INSTANCER_UV:
            value = (*instance.uv, 0) if instance.is_instance else 0
        case _:
            return _property(instance, read)
    return np.full(3, value, np.float32)


def _property(instance: Any, read: ShaderInput) -> Array | None:
    """A custom or built-in property, from the first of the instancer, the object and its data that has it."""
    holders = [instance.object, instance.object.data]
    asks_instancer = instance.is_instance and read.kind in (Kind.INSTANCER_PROPERTY, Kind.INSTANCER_PROPERTY_ALPHA)
    if asks_instancer:
        settings = instance.particle_system.settings if instance.particle_system else None
        holders = [settings, instance.parent, instance.parent.data, *holders]
    found = (_numbers(holder, read.name) for holder in holders if holder)
    numbers = next((numbers for numbers in found if numbers is not None), None)
    if numbers is None:
        has_nodes = asks_instancer and any(modifier.type == "NODES" for modifier in instance.parent.modifiers)
        return None if has_nodes else np.zeros(3, np.float32)
    rgba = np.array([0, 0, 0, 1], np.float32)
    rgba[: 3 if len(numbers) == 1 else len(numbers)] = numbers
    return np.full(3, rgba[3]) if read.kind in (Kind.PROPERTY_ALPHA, Kind.INSTANCER_PROPERTY_ALPHA) else rgba[:3]


def _numbers(holder: Any, name: str) -> Array | None:
    try:
        value = holder[name] if name in holder else holder.path_resolve(name)
        return np.array(value, np.float32).ravel()[:4]
    except (TypeError, ValueError):
        return None
