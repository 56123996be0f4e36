"""Sends the commands on standard input, a JSON list of {topic, codec, key, command}, as an ERP in Python would."""

import json
import os
import sys

from confluent_kafka import Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

registry = SchemaRegistryClient({"url": os.environ["SCHEMA_REGISTRY_URL"]})
for entry in json.load(sys.stdin):
    topic, command = entry["topic"], entry["command"]
    schema = registry.get_latest_version(f"{topic}-value").schema
    encode = AvroSerializer(registry, schema, conf={"auto.register.schemas": False})
    producer = Producer({"bootstrap.servers": os.environ["KAFKA_BROKERS"], "compression.type": entry["codec"]})
    # librdkafka sends a batch uncompressed unless compression makes it smaller.
    headers = {"ce_id": command["event_id"], "ce_storeid": command["store_id"], "padding": "x" * 2000}
    value = encode(command, SerializationContext(topic, MessageField.VALUE))
    producer.produce(topic, key=entry["key"], value=value, headers=headers)
    assert producer.flush(60) == 0
