/** Words that a rewording trades for each other. Sets are parted by `;`. A set's first word stands for the rest. */
export const SYNONYMS = `
  known, know, available, provided, specified, set, present, given, supplied, reported, recorded, defined, populated, determined, stated, filled in, exists
  id, identifier, identity, identifies, key, ref, reference; number, num, no ., nr, count, quantity, qty, how many
  amount, amt, value; time, timestamp, ts, moment, instant, datetime, date; description, desc, summary
  duration, how long, length of time; message, msg, record, event; error, err, fault, problem; configuration, config, settings
  address, addr; temperature, temp; location, position, place, loc; name, label, title; type, kind, category, class
  state, status; price, cost; charge, fee; item, product, article, goods; parcel, package, shipment; company, business, firm
  picture, image, photo, img; comment, note, remark; phone, telephone, tel, mobile; url, link, uri; email, e mail
  limit, bound, bounded, cap, restriction, restricted, maximum; forever, for ever, indefinitely, permanently; apply, utilise, fall back, falls back on
  get, fetch, retrieve, obtain; show, display; handed, hand over, handed over; ongoing, in progress, running, underway, under way
  pending, waiting, awaiting; done, finished; correct, valid; skip, ignore; select, choose, chose, chosen, pick; trip, journey, ride
  reason, cause; text, body, content; postcode, zip, postal code, zip code; surname, last name, family name; vehicle, car
  transaction, txn; sequence, seq; version, revision; epoch, unix epoch, 1970; weight, mass; speed, velocity; altitude, elevation
  made, created, generated, produced, built, raised, issued, emitted, logged, captured, registered; occurred, happened, took place, fired, triggered
  computed, calculated, derived, evaluated; measured, observed, sampled, taken, read, sensed, detected, seen, collected; attempt, try, retry
  ended, finished, stopped, completed, concluded, terminated; started, began, begun, launched, initiated, commenced; expressed, encoded, represented, formatted, measured
  cancelled, canceled, aborted; checked, verified, validated, inspected; person, people, individual; row, line, entry, element; piece, unit, item; job, work, task`;

/** Words that are another's negation. */
export const NEGATIVES = `
  absent, missing, omitted, null, nil, none = known; infinite, limitless = limit; invalid, incorrect = valid; inactive = active
  incomplete = complete; ineligible = eligible; insecure = secure; indirect = direct; disconnected = connected
  immutable = mutable; impossible = possible; irreversible = reversible; invisible = visible; inexact = exact`;

export const STOP_WORDS = `
  a an the this that these those it its is are was were be been being am has have had having do does did of to in on at by
  for from with as into onto and or but if when whenever where while which who whom whose what whether then than so such
  also there here their they them we you your our i s will would shall should must may might can could just simply still
  yet already please field fields value values property attribute contains holds represents indicates
  denotes means specifies describes stores e g eg ie via within about how very own either both per use uses using`;
