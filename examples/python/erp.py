"""Keeps a table of Sanad's orders in SQLite: python erp.py [FILE]. It can be stopped at any moment."""

import os
import sqlite3
import sys

from confluent_kafka import Consumer, KafkaException
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "sanad.orders.events"


def book(books: sqlite3.Connection, event: dict) -> None:
    key = (event["store_id"], event["order_id"])
    place = (event["epoch"], event["aggregate_version"])
    last = books.execute("SELECT epoch, version FROM orders WHERE store_id = ? AND id = ?", key).fetchone()
    last = last or (place[0], 0)
    if place <= last:
        return  # A repeat.
    if place != (last[0], last[1] + 1):
        # The event has the whole order, but only its own entries of the journal. Read the others from the API.
        print(event["order_id"], "gap" if place[0] == last[0] else "new_epoch", flush=True)

    order = event["order"]
    # One transaction, so that the order and its place can never disagree.
    with books:
        books.execute("INSERT OR IGNORE INTO orders (store_id, id) VALUES (?, ?)", key)
        # An event with no order, or of a type that we do not know, takes a version too.
        books.execute("UPDATE orders SET epoch = ?, version = ? WHERE store_id = ? AND id = ?", place + key)
        if order and order["complete"]:
            booked = (order["status"], order["total"]["amount"])
            books.execute("UPDATE orders SET status = ?, total = ? WHERE store_id = ? AND id = ?", booked + key)
            print(order["id"], place[1], *booked, flush=True)


def sign_in() -> dict:
    """Compose's Kafka asks for one."""
    if "KAFKA_USERNAME" not in os.environ:
        return {}
    return {
        "security.protocol": "SASL_PLAINTEXT",
        "sasl.mechanism": "PLAIN",
        "sasl.username": os.environ["KAFKA_USERNAME"],
        "sasl.password": os.environ["KAFKA_PASSWORD"],
    }


def main() -> None:
    books = sqlite3.connect(sys.argv[1] if len(sys.argv) > 1 else "erp.sqlite")
    books.execute(
        "CREATE TABLE IF NOT EXISTS orders (store_id TEXT, id TEXT, epoch INT, version INT, status TEXT, total TEXT,"
        " PRIMARY KEY (store_id, id))"
    )
    registry = SchemaRegistryClient({"url": os.environ.get("SCHEMA_REGISTRY_URL", "http://127.0.0.1:4700")})
    decode = AvroDeserializer(registry)
    consumer = Consumer(
        {
            "bootstrap.servers": os.environ.get("KAFKA_BROKERS", "127.0.0.1:4702"),
            "group.id": os.environ.get("KAFKA_GROUP", "erp"),
            "auto.offset.reset": "earliest",
            # Or an offset could be committed before its event is booked.
            "enable.auto.offset.store": False,
            **sign_in(),
        }
    )
    consumer.subscribe([TOPIC])
    try:
        while True:
            message = consumer.poll(1.0)
            if message is None:
                continue
            if message.error():
                raise KafkaException(message.error())
            book(books, decode(message.value(), SerializationContext(TOPIC, MessageField.VALUE)))
            consumer.store_offsets(message)
    except KeyboardInterrupt:
        pass
    finally:
        consumer.close()


if __name__ == "__main__":
    main()
