const WRAPPED = {
  Double: 'double',
  Float: 'float',
  Int64: 'int64',
  UInt64: 'uint64',
  Int32: 'int32',
  UInt32: 'uint32',
  Bool: 'bool',
  String: 'string',
  Bytes: 'bytes',
};

function countedEnum(name: string, symbols: string): string {
  const values = symbols.split(' ').map((symbol, number) => `${symbol} = ${number};`);
  return `enum ${name} { ${values.join(' ')} }`;
}

/** The names and numbers of the well-known proto3 types, a package a text. */
export const BUILT_IN_TEXTS: readonly string[] = [
  `package google.protobuf;
  message Any { string type_url = 1; bytes value = 2; }
  message Duration { int64 seconds = 1; int32 nanos = 2; }
  message Timestamp { int64 seconds = 1; int32 nanos = 2; }
  message Empty {}
  message FieldMask { repeated string paths = 1; }
  message SourceContext { string file_name = 1; }
  message Struct { map<string, Value> fields = 1; }
  message ListValue { repeated Value values = 1; }
  message Value {
    oneof kind {
      NullValue null_value = 1; double number_value = 2; string string_value = 3; bool bool_value = 4;
      Struct struct_value = 5; ListValue list_value = 6;
    }
  }
  enum NullValue { NULL_VALUE = 0; }
  ${Object.entries(WRAPPED)
    .map(([name, type]) => `message ${name}Value { ${type} value = 1; }`)
    .join('\n')}`,

  `package google.type;
  message Color { float red = 1; float green = 2; float blue = 3; google.protobuf.FloatValue alpha = 4; }
  message Date { int32 year = 1; int32 month = 2; int32 day = 3; }
  message DateTime {
    int32 year = 1; int32 month = 2; int32 day = 3; int32 hours = 4; int32 minutes = 5; int32 seconds = 6;
    int32 nanos = 7;
    oneof time_offset { google.protobuf.Duration utc_offset = 8; TimeZone time_zone = 9; }
  }
  message TimeZone { string id = 1; string version = 2; }
  message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }
  message Decimal { string value = 1; }
  message Expr { string expression = 1; string title = 2; string description = 3; string location = 4; }
  message Fraction { int64 numerator = 1; int64 denominator = 2; }
  message Interval { google.protobuf.Timestamp start_time = 1; google.protobuf.Timestamp end_time = 2; }
  message LatLng { double latitude = 1; double longitude = 2; }
  message LocalizedText { string text = 1; string language_code = 2; }
  message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }
  message PhoneNumber {
    message ShortCode { string region_code = 1; string number = 2; }
    oneof kind { string e164_number = 1; ShortCode short_code = 2; }
    string extension = 3;
  }
  message PostalAddress {
    int32 revision = 1; string region_code = 2; string language_code = 3; string postal_code = 4;
    string sorting_code = 5; string administrative_area = 6; string locality = 7; string sublocality = 8;
    repeated string address_lines = 9; repeated string recipients = 10; string organization = 11;
  }
  message Quaternion { double x = 1; double y = 2; double z = 3; double w = 4; }
  ${countedEnum('CalendarPeriod', 'CALENDAR_PERIOD_UNSPECIFIED DAY WEEK FORTNIGHT MONTH QUARTER HALF YEAR')}
  ${countedEnum('DayOfWeek', 'DAY_OF_WEEK_UNSPECIFIED MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY')}
  ${countedEnum(
    'Month',
    'MONTH_UNSPECIFIED JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER',
  )}`,

  `package confluent;
  message Meta { string doc = 1; map<string, string> params = 2; repeated string tags = 3; repeated Rule rules = 4; }
  message Rule { string name = 1; string doc = 2; string expr = 3; string sql = 4; }
  ${Object.entries({ File: 'file', Message: 'message', Field: 'field', Enum: 'enum', EnumValue: 'enum_value' })
    .map(([owner, prefix]) => `extend google.protobuf.${owner}Options { Meta ${prefix}_meta = 1088; }`)
    .join('\n')}`,

  `package confluent.type;
  message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }
  message Variant { bytes metadata = 1; bytes value = 2; }`,
];
