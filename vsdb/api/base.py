"""What the parts of the public API share."""

from vsdb.store import Store


class Api:
    """A group of `Database` methods. Each imports its heavy libraries only when called."""

    store: Store
