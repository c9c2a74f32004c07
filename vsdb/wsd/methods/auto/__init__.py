"""The method `auto`, and `knowledge`, which is `auto` without labelled corpora."""
