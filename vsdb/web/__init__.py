"""The explorer: pages that show what the library's calls return."""
