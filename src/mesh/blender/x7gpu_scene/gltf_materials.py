"""Writes surfaces as glTF materials."""

from collections.abc import Hashable
from typing import Any

from .bake import Page
from .glb import Glb, Json
from .pictures import WRAPS, Picture, file_bytes
from .placements import Visibility
from .sockets import WHITE, Colour
from .surface import Channel, Surface

NEAREST = 9728


class MaterialWriter:
    """One surface becomes several materials of the same name, if its visibility or its baked page differs."""

    def __init__(self, glb: Glb) -> None:
        self.glb = glb
        self.materials: dict[Hashable, int] = {}
        self.images: dict[Any, int] = {}
        self.textures: dict[tuple[int, int], int] = {}

    def index(self, surface: Surface, visibility: Visibility, page: Page | None) -> int:
        key = (surface, visibility, page)
        if key not in self.materials:
            self.materials[key] = self.glb.add("materials", self._material(surface, visibility, page))
        return self.materials[key]

    def _material(self, surface: Surface, visibility: Visibility, page: Page | None) -> Json:
        base: Json = {
            "baseColorFactor": [min(max(part, 0), 1) for part in (*surface.colour, surface.alpha)],
            "metallicFactor": 0,
            "roughnessFactor": surface.roughness,
        }
        material: Json = {"pbrMetallicRoughness": base, "doubleSided": surface.is_double_sided}
        if surface.name:
            material["name"] = surface.name
        emission = surface.emission
        if surface.colour_picture:
            base["baseColorTexture"] = self._picture(surface.colour_picture)
        if surface.emission_picture:
            material["emissiveTexture"] = self._picture(surface.emission_picture)
        if normal_map := surface.normal_map:
            material["normalTexture"] = self._picture(normal_map.picture) | {"scale": normal_map.strength}
        if page and surface.recipe:
            channels = surface.recipe.channels
            if page.colour and channels & {Channel.COLOUR, Channel.TRANSPARENCY}:
                base["baseColorTexture"] = self._baked(page.colour)
                base["baseColorFactor"] = [*WHITE, 1.0]
            if page.emission and Channel.EMISSION in channels:
                material["emissiveTexture"] = self._baked(page.emission)
                emission = (page.strengths[surface],) * 3
        self._add_emission(material, emission)
        if surface.alpha_varies or surface.alpha < 1:
            material["alphaMode"] = "BLEND"
            if surface.alpha_cutoff is not None:
                material |= {"alphaMode": "MASK", "alphaCutoff": surface.alpha_cutoff}
        if surface.transmission:
            self.glb.extend(material, "KHR_materials_transmission", {"transmissionFactor": surface.transmission})
        role = visibility.role or ("mask" if surface.is_holdout else None)
        if role or not visibility.casts_shadows:
            roles = {"role": role} if role else {}
            self.glb.extend(material, "X7GPU_visibility", roles | {"casts_shadows": visibility.casts_shadows})
        return material

    def _add_emission(self, material: Json, emission: Colour) -> None:
        strength = max(1.0, *emission)
        if max(emission) > 0:
            material["emissiveFactor"] = [max(part, 0) / strength for part in emission]
        if strength > 1:
            self.glb.extend(material, "KHR_materials_emissive_strength", {"emissiveStrength": strength})

    def _picture(self, picture: Picture) -> Json:
        if picture.image not in self.images:
            view = self.glb.view(file_bytes(picture.image))
            image = {"name": picture.image.name, "bufferView": view, "mimeType": picture.mime_type}
            self.images[picture.image] = self.glb.add("images", image)
        return self._texture(self.images[picture.image], picture.wrap)

    def _baked(self, png: bytes) -> Json:
        if png not in self.images:
            self.images[png] = self.glb.add("images", {"bufferView": self.glb.view(png), "mimeType": "image/png"})
        return self._texture(self.images[png], WRAPS["EXTEND"])

    def _texture(self, image: int, wrap: int) -> Json:
        if (image, wrap) not in self.textures:
            sampler = self.glb.add("samplers", {"magFilter": NEAREST, "wrapS": wrap, "wrapT": wrap})
            self.textures[image, wrap] = self.glb.add("textures", {"source": image, "sampler": sampler})
        return {"index": self.textures[image, wrap]}
