"""The first stage: each kind of file gives the content of its pages. Only this imports playa."""
