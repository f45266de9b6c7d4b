/** Things that exclude each other. A doc that trades one for another says something else. */
export interface Contrast {
  /** Completes "The doc gives another …". */
  topic: string;
  /** Sides are parted by `|`, and one side's synonyms by commas. With two sides, "not" one is the other. */
  sides: string;
  /** Terms of art, which count wherever they stand. Ordinary words count only in the same place in a sentence. */
  isTechnical?: true;
}

const technical = (topic: string, sides: string): Contrast => ({ topic, sides, isTechnical: true });
const ordinary = (topic: string, ...families: string[]): Contrast[] => families.map((sides) => ({ topic, sides }));

const TAXED = (words: string): string =>
  words
    .split(', ')
    .flatMap((word) => ['tax', 'vat', 'gst', 'sales tax'].map((tax) => word.replace('%', tax)))
    .join(', ');

export function contrasts(): Contrast[] {
  return [
    technical(
      'bound',
      'inclusive, inclusively, closed interval, up to and including | exclusive, exclusively, half open, open interval, up to but not including, up to but excluding',
    ),
    technical(
      'basis',
      `gross, ${TAXED('including %, inclusive of %, incl %')}, before fees, before deductions, before discounts, before refunds | net, ${TAXED('excluding %, exclusive of %, excl %, ex %')}, take home, after fees, after deductions, after discounts, after refunds | tare`,
    ),
    technical(
      'basis',
      `${TAXED('including %, inclusive of %, incl %, with %, with all %, after %, post %, % included, % inclusive')} | ${TAXED('excluding %, exclusive of %, excl %, ex %, without %, before %, pre %, net of %, % excluded, % exclusive')}, pretax`,
    ),
    technical(
      'time zone',
      `utc, gmt, zulu, coordinated universal time, universal time | local time, local, clock at the, time at the, local timezone, local time zone, local date, local day, local midnight, local clock, wall clock time, localtime, time zone of the, timezone of the
      | cet, cest, central european | est, edt, eastern time, us eastern, new york time | pst, pdt, pacific time, us pacific | cst, cdt, central time | ist | jst, tokyo time | bst, london time, uk time | tai | gps time`,
    ),
    technical(
      'origin',
      'unix epoch, unix time, unix timestamp, posix time, 1970 | gps epoch, gps time | ntp | j2000 | julian, jd | modified julian, mjd | boot, startup, uptime, power on | since midnight, after midnight, past midnight, from midnight',
    ),
    technical(
      'clock',
      'event time, occurred, happened, took place | processing time, processed, ingestion, ingested, ingest time, received, receipt, arrival time',
    ),
    technical('clock', 'monotonic | wall clock, realtime clock | cpu time'),
    technical(
      'origin',
      'zero based, 0 based, zero indexed, 0 indexed, starting at 0, starting from 0, counted from 0, numbered from 0 | one based, 1 based, one indexed, 1 indexed, starting at 1, starting from 1, counted from 1, numbered from 1',
    ),
    technical(
      'origin',
      'sea level, msl, amsl, geoid, orthometric | ellipsoid, ellipsoidal | ground level, agl, above ground, above the ground, terrain | takeoff, take off, launch point',
    ),
    technical(
      'origin',
      'true north, geographic north, true heading, degrees true | magnetic north, magnetic heading, degrees magnetic | grid north',
    ),
    technical(
      'origin',
      'top left, upper left | bottom left, lower left | top right, upper right | bottom right, lower right',
    ),
    technical(
      'coordinate system',
      'wgs84, wgs 84, epsg : 4326 | gcj02, gcj 02 | bd09, bd 09 | nad83, nad 83 | nad27, nad 27 | etrs89 | osgb36, british national grid | mercator, epsg : 3857 | utm | ecef | enu | ned | icrs, equatorial | galactic | ecliptic | geodetic | geocentric | cartesian | polar',
    ),
    technical(
      'encoding',
      'base64, base 64 | base64url, url safe base64, base64 url | base32 | base58 | hex, hexadecimal, base16 | percent encoded, url encoded, urlencoded | plain text, plaintext, cleartext, raw bytes',
    ),
    technical(
      'encoding',
      'utf8, utf 8 | utf16, utf 16, ucs 2 | utf32, utf 32 | ascii | latin1, latin 1, iso 8859 | gsm 7 | windows 1252 | shift jis | ebcdic',
    ),
    technical(
      'encoding',
      'json | xml | yaml | csv | cbor | msgpack, messagepack | bson | html | markdown | wkt | wkb | geojson | pem | der | jpeg, jpg | png | webp',
    ),
    technical('encoding', 'gzip, gzipped | zstd, zstandard | snappy | lz4 | brotli | deflate, zlib | bzip2'),
    technical(
      'encoding',
      'md5 | sha1, sha 1 | sha256, sha 256 | sha512, sha 512 | crc32 | crc32c | murmur, murmur3 | xxhash | bcrypt | argon2 | blake2 | blake3',
    ),
    technical(
      'encoding',
      'big endian, network byte order, most significant byte first, msb first | host byte order | little endian, least significant byte first, lsb first',
    ),
    technical(
      'encoding',
      'iso 8601, iso8601, rfc 3339, rfc3339 | rfc 2822, rfc 822, rfc 1123, http date | unix timestamp, unix time, epoch',
    ),
    technical('encoding', 'rgb | bgr | rgba | argb | hsl | hsv | cmyk'),
    technical('encoding', 'row major | column major'),
    technical(
      'code list',
      'alpha 2, two letter, 2 letter | alpha 3, three letter, 3 letter | numeric code, 3166 1 numeric, 4217 numeric',
    ),
    technical('code list', 'iata | icao | un / locode, locode'),
    technical('code list', 'isin | cusip | sedol | ticker | figi'),
    technical('code list', 'sku | ean, gtin | upc | isbn | asin'),
    technical('code list', 'e . 164, e164, international format | national format, local format'),
    technical('code list', 'uuid, guid | ulid | ksuid | snowflake id'),
    technical('direction', 'clockwise | counterclockwise, counter clockwise, anticlockwise, anti clockwise'),
    technical(
      'order',
      'ascending, oldest first, increasing order, chronological, earliest first | descending, newest first, decreasing order, reverse chronological, latest first, most recent first',
    ),
    technical(
      'way of counting',
      'cumulative, running total, lifetime, accumulated, to date, so far | delta, incremental, since the last, since the previous, since last, per interval, during the interval, in the interval, in this interval, during the period, in this period, gained in this, earned in this, within the window | instantaneous',
    ),
    technical(
      'statistic',
      'peak to peak | average, avg, mean of, arithmetic mean, the mean | median, p50 | p90 | p95 | p99 | standard deviation, stddev | variance | rms, root mean square',
    ),
    technical('basis', 'absolute pressure | gauge pressure'),
    technical('basis', 'business days, working days, weekdays | calendar days'),

    ...ordinary(
      'bound',
      `at most, no more than, not more than, not exceed, less than or equal, <=, ≤, or less, or fewer, or below, or under, or earlier, at or below, on or before, at or before, no later than
       | less than, fewer than, smaller than, lower than, <, strictly less, strictly before, earlier than, below, under, before, prior to
       | at least, no less than, not less than, no fewer than, greater than or equal, >=, ≥, or more, or greater, or higher, or above, or over, or later, at or above, on or after, at or after, no earlier than
       | greater than, more than, larger than, higher than, >, strictly greater, strictly after, later than, above, over, exceeds, after | exactly`,
      'minimum, min, lowest, smallest, least, lower bound, floor, shortest | maximum, max, highest, largest, greatest, peak, upper bound, ceiling, cap, longest | average, avg, mean, typical | median | sum, total | rms',
      `inclusive, inclusively, included, up to and including, through, at most, at least, no more than, no less than, less than or equal, greater than or equal, <=, ≤, >=, ≥, or less, or fewer, or more, on or before, on or after, at or before, at or after
       | exclusive, exclusively, excluded, half open, up to but not including, less than, fewer than, greater than, more than, strictly less, strictly greater, strictly before, <, >, under, stops before`,
      'rounded up, ceiling | rounded down, truncated, floor | nearest',
    ),
    ...ordinary(
      'scope',
      'inclusive, inclusively, include, including, included, incl, counting, counted, plus, together with | less, minus, aside, apart from, exclusive, exclusively, exclude, excluding, excluded, excl, except, removed, filtered out, ignoring, ignored, left out, omitting',
      'all, every, each | any, at least one, one or more, some | only, solely, exactly one',
      'per unit, per item, per night, unit price, single unit, one unit, single item, one item | whole line, whole stay, whole case, whole pack, line total, all units, all items, per line | per order, whole order, entire order',
      'global, globally, worldwide, across all, unique across, globally unique, universally unique | local, locally, regional, within a, unique within, unique relative to, unique per',
      'absolute | relative',
      'full, complete, whole, entire | partial, changed',
      'unique, distinct, deduplicated | duplicate, repeated, total',
      'internal, private | external, public',
      'one way | round trip',
      'fiscal | calendar, iso week',
      'ever, lifetime | at present, right now, presently, currently, now',
      'prefix, starts with | suffix, ends with | substring | exact match',
      'union | intersection',
      'direct, immediate | transitive, recursive',
      'thread | process | container | pod | node, host, machine | cluster',
      'partition | topic',
      'table | row | column',
      'header | body, payload | trailer, footer',
      'block | transaction',
      'page | screen, viewport | window',
    ),
    ...ordinary(
      'sense',
      'true | false',
      'enabled, enable, turned on, switched on, powered on, activated | disabled, disable, turned off, switched off, powered off, deactivated',
      'allowed, permitted, agreed, accepted, approved, granted | denied, forbidden, blocked, rejected, refused, prohibited, disallowed, declined',
      'succeeded, success, successful, successfully, passed | failed, failure',
      'opt in, opted in, consented | opt out, opted out',
      'required, mandatory | optional',
      'visible, shown | hidden',
      'open, opened | closed',
      'online | offline',
      'in stock | out of stock, sold out',
      'on time, punctual | delayed, overdue',
      'vacant, available | occupied, busy',
      'automatic, automated | manual',
      'taxable | exempt',
      'domestic | international, foreign',
      'kept, retained, preserved | dropped, discarded, removed, deleted',
      'sensitive | insensitive',
      'synchronous, synchronously | asynchronous, asynchronously',
      'best, better | worst, worse',
      'higher, high, larger, bigger, more, highest, most | lower, low, smaller, less, fewer, lowest, least',
      'early, earlier, ahead | late, later, behind',
      'always | sometimes, usually, only for, only when, only if',
      'ordered, sorted | arbitrary order, any order, random order',
      'mutable | read only',
      'blocking | background',
      'attended, attend | no show',
      'overwrite, overwritten, replace, replaced | merge, merged, append, appended',
    ),
    ...ordinary(
      'direction',
      'positive | negative',
      'zero, 0 | negative | empty',
      'add, added to | subtract, subtracted from, deducted',
      'multiplied, multiply | divided, divide',
      'credit, deposit | debit, withdrawal',
      'increase, gain, added | decrease, loss, subtracted',
      'plus | minus',
      'inbound, incoming, ingress, download, downlink, import, inlet, inflow, input, rx | outbound, outgoing, egress, upload, uplink, export, outlet, outflow, output, tx',
      'upstream | downstream',
      'north | south | east | west',
      'left, top left | right, bottom right | centre, center, middle | top | bottom',
      'upward, up | downward, down',
      'front, forward | rear, back, backward',
      'horizontal | vertical',
      'charging | discharging',
      'read | written, write',
      'buy, bid, purchase | sell, ask, sale',
      'coming from, comes from, blowing from, blows from | going to, heading to, blowing to, blows to, towards, toward',
    ),
    ...ordinary(
      'moment',
      'start, begin, beginning, began, begun, opening | end, finish, stop, completion, completed, closing | midpoint, middle',
      'first, earliest, oldest, initial, original | last, latest, newest, final, most recent, current | next, following, upcoming | previous, prior, preceding',
      'old | new',
      'valid from, effective from | valid until, valid to, effective until',
      'last | one past the last, past the end, one past the end',
      'duration, lifetime, how long | time at which, point in time, deadline',
      'departure, departs, leaves, left | arrival, arrives, reaches',
      'scheduled, planned, expected, estimated, predicted, forecast, target, requested, desired, quoted, budgeted, contracted | actual, worked, measured, observed, realised, achieved',
      `created, creation, placed, submitted, ordered | updated, modified, changed, edited | deleted | sent, published, emitted, transmitted, dispatched, shipped, produced | received, arrived, ingested, reached, delivered
       | authorised, authorisation, approved | captured, charged, paid | settled, settlement, cleared | refunded | cancelled | queued, enqueued | stored, persisted, written, committed, saved | processed | consumed | viewed | clicked
       | invoiced, billed | due | expires, expiry, expiration | issued | packed | picked up, collected | measured, sampled, taken | uploaded | booked, reserved | confirmed, acknowledged`,
      'sunday | monday | saturday',
      'midnight | noon, midday',
      'first | second | third',
    ),
    ...ordinary(
      'party',
      'buyer, customer, purchaser, shopper, client, guest, passenger, rider, patient, tenant, borrower, user | seller, merchant, vendor, supplier, shop, store, host, hotel, airline, landlord, lender | driver, courier, carrier | employee, agent, operator, staff, doctor, clinician | warehouse',
      'sender, shipper, payer, caller, source, origin, from address, producer, publisher, pickup | recipient, receiver, payee, callee, destination, target, consumer, subscriber, dropoff, drop off',
      'client, device, browser, phone, sensor, handset | server, backend, broker, gateway, collector, proxy',
      'billing | shipping, delivery',
      'parent | child | root',
      'leader, primary, master | slave, follower, secondary, replica, standby',
      'request | response, reply',
      'user, person, visitor | session, visit | account, organisation, household | device',
    ),
    ...ordinary(
      'quantity',
      'latitude, lat | longitude, lon, lng',
      'width | height | depth | length',
      'radius | diameter | circumference',
      'used, consumed, spent, occupied, elapsed, filled | remaining, left, free, available | capacity',
      'revenue, sales, turnover | profit, margin | markup',
      'wholesale, cost price | retail, list price | sale price, discounted',
      'raw, plain, clear, original | hashed, hash, digest | encrypted | masked, redacted | normalised | filtered, smoothed, calibrated, adjusted, corrected | compressed',
      'lowercase, lower case | uppercase, upper case',
      'linear | logarithmic, log scale, exponential',
      'straight line, great circle, as the crow flies | driven, by road, road distance, along the route, driving',
      'indoor, inside, interior | outdoor, outside, exterior, ambient',
      'nominal, rated | real, effective, actual',
      'physical, resident | logical, virtual',
      'fully qualified, full name | simple name, short name, unqualified',
      'wet | dry',
      'systolic | diastolic',
      'decimal | hex, hexadecimal | binary | octal',
      'comma | semicolon | pipe | tab | space, whitespace | newline',
      'url, uri | path, file name, filename',
      'hostname, host name, domain name | ip address | mac address | serial number',
      'id, identifier | display name, username, user name | index, ordinal',
      'regular expression, regex | glob, wildcard | literal',
      'pointer, reference to | copy',
      'world frame, map frame, global frame, inertial frame | body frame, vehicle frame, local frame | sensor frame, camera frame',
      'roll | pitch | yaw',
      'airspeed, air speed | ground speed, groundspeed, over ground',
      'audio | video | subtitles, captions',
      'plaintext, cleartext | ciphertext',
      'simple | compound',
      'major | minor | patch',
      'ledger, booked | available, spendable | pending',
      'base | quote, counter',
      'subtotal | total, grand total',
      'change, delta, difference, movement | level, balance, new value',
      'requested, allocated | used, consumed',
      'public, visible, listed | hidden, private, unlisted',
    ),
  ];
}
