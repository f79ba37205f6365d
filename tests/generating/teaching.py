"""Small pages, and wrappers that are learned from their values."""

import json

import wrapper


def page(body, head=""):
    return f"<!DOCTYPE html><html><head><title>Shop</title>{head}</head><body>{body}</body></html>"


def learn(html, *examples, **options):
    return wrapper.load_rules(text=wrapper.generate(html=html, examples=list(examples), **options))


def read(html, rules, **options):
    [table] = wrapper.extract(html=html, rules=rules, **options)
    return table


def linked(**members):
    return f'<script type="application/ld+json">{json.dumps({"@type": "Product", **members})}</script>'
