"""Bots that go wrong. They run in a thinking process, which has no Django."""

import os
import time


def overthink(*arguments):
    time.sleep(60)


def crash(*arguments):
    os._exit(1)
