"""The hosted Label Studio. Only this package touches Label Studio's internals."""
