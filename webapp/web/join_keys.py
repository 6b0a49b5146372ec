"""What a link to a room has, to show that its code was not guessed."""

import hmac

from flask import current_app


def key_for(code: str) -> str:
    secret = str(current_app.secret_key).encode()
    return hmac.digest(secret, f"join {code}".encode(), "sha256").hex()[:16]
