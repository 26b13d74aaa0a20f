from tests.moderation.conftest import moderator  # noqa: F401
