"""The rows behind `backoffice`. Permissions and a released migration know them by this name."""
