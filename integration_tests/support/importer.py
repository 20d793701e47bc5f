"""Importers that run in processes of their own."""

import os
import random
import signal

from contact_dedupe.find import Contact, Finder
from support.find import postgres_warehouse


def import_people(address, people, number, start):
    """Each person's outcome and id. Importers spell them differently, and some go in step."""
    warehouse = postgres_warehouse(address)
    order = list(enumerate(people))
    random.Random(number % 4).shuffle(order)
    answers = {}
    with Finder(warehouse) as finder, warehouse.connect() as crm:
        start.wait()
        for person, fields in order:
            spell = (str.upper, str.lower, str)[number % 3]
            resolution = finder.find_or_create(
                Contact(**{name: spell(value) for name, value in fields.items()}),
                lambda contact, person=person: crm.value(
                    "insert into raw.imported (person) values (?) returning 'i' || id", [person]
                ),
            )
            answers[person] = resolution.outcome, resolution.contact_id
    return answers


def die_while_creating(address, contact):
    finder = Finder(postgres_warehouse(address), lease_seconds=3600)
    finder.find_or_create(contact, lambda contact: os.kill(os.getpid(), signal.SIGKILL))
