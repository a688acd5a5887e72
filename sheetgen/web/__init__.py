"""The pages, as an ASGI app that does not know where it runs. It needs the extra ``web``."""
