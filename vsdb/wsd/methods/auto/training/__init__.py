"""What `vsdb encoder train` runs to rebuild the shipped parameters. Disambiguating never imports it."""
