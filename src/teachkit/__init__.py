"""The solvers, pictures, widgets and exercises behind the Keys and Lights course."""

from teachkit.language import set_language

__all__ = ["set_language"]
