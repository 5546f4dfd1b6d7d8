"""Rendering source texts into fixtures whose truth is known exactly."""
