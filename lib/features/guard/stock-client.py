"""Serializes one record with Confluent's Python client, which registers its schema on the way.

Arguments: the registry's address, a token, a topic, a format, and the name of the record's one field.
"""

import json
import sys

from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.error import SchemaRegistryError
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory


def avro(client, field):
    fields = [{"name": field, "type": "long", "default": 0}]
    return AvroSerializer(client, json.dumps({"type": "record", "name": "Paid", "fields": fields})), {field: 1}


def json_schema(client, field):
    schema = {"title": "Paid", "type": "object", "properties": {field: {"type": "integer"}}}
    return JSONSerializer(json.dumps(schema), client), {field: 1}


def protobuf(client, field):
    file = descriptor_pb2.FileDescriptorProto(name="paid.proto", syntax="proto3")
    file.message_type.add(name="Paid").field.add(name=field, number=1, type="TYPE_INT64", label="LABEL_OPTIONAL")
    descriptor = descriptor_pool.DescriptorPool().AddSerializedFile(file.SerializeToString())
    paid = message_factory.GetMessageClass(descriptor.message_types_by_name["Paid"])
    return ProtobufSerializer(paid, client), paid(**{field: 1})


url, token, topic, format_name, field_name = sys.argv[1:]
registry = SchemaRegistryClient({"url": url, "basic.auth.user.info": f"pipeline:{token}"})
serialize, record = {"AVRO": avro, "JSON": json_schema, "PROTOBUF": protobuf}[format_name](registry, field_name)
try:
    serialize(record, SerializationContext(topic, MessageField.VALUE))
    print(200)
except SchemaRegistryError as error:
    print(error.http_status_code, error.error_message)
