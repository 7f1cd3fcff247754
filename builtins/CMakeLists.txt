# The registry.
