"""A person who fills in a running site's forms, without a browser."""

import httpx

PASSWORD = "три-туза-и-валет"


def visitor(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=120, verify=False)


def submit(client: httpx.Client, path: str, **fields: str) -> httpx.Response:
    if "csrftoken" not in client.cookies:
        client.get("/accounts/login/")
    return client.post(path, data=fields | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})


def sign_up(client: httpx.Client, name: str, email: str = "") -> httpx.Response:
    return submit(client, "/accounts/signup/", username=name, password1=PASSWORD, email=email)


def sign_in(client: httpx.Client, name: str, password: str = PASSWORD) -> httpx.Response:
    return submit(client, "/accounts/login/", login=name, password=password)
