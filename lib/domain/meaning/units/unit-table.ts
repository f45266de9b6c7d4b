import { convert, type Unit as LibraryUnit } from 'convert';
import { conversions, MeasureKind } from 'convert/conversions';
import { lazy, wordSet } from '../lazy';
import { openingsOf } from '../tokens';
import { perUnit, type Unit } from './unit';

/** What a spelling stands for. "mph" is two units: miles, and per hour. */
export type Units = () => readonly Unit[];

/** The library's names that are more often ordinary words. */
const NOT_UNITS = wordSet('are ares point points moment moments shake shakes mu turn pica cental kip nit phot stere');

/** `spelling, spelling = what the library or a row below calls it`. */
const SYNONYMS = `
  ms, msec, msecs, millis, milli, millisec, millisecs, milli seconds = milliseconds; s, sec, secs = seconds
  us, µs, μs, usec, usecs, micros, micro, microsec, microsecs, micro seconds = microseconds
  ns, nsec, nsecs, nanos, nano, nanosec, nano seconds = nanoseconds; min, mins = minutes; h, hr, hrs = hours; d = days
  wk, wks = weeks; yr, yrs = years; m = metres; km, kms = kilometres; cm = centimetres; mm = millimetres
  um, µm, μm, micron, microns = micrometres; nm = nanometres; ft = feet; in = inches; yd, yds = yards; mi = miles
  nmi = nautical miles; g = grams; kg, kgs, kilo, kilos = kilograms; mg = milligrams; ug, µg, μg, mcg = micrograms
  t, ton, tons, metric tonnes = tonnes; lb, lbs = pounds; oz = ounces; l, ltr = litres; ml = millilitres; dl = decilitres
  cl = centilitres; gal = gallons; m3, m³, cbm = cubic meters; m2, m², sqm, sq m = square metres; ha = hectares
  ft2, sqft, sq ft = square feet; b, octets, octet = bytes; kb = kilobytes; mb = megabytes; gb = gigabytes; tb = terabytes
  kib = kibibytes; mib = mebibytes; gib = gibibytes; tib = tebibytes; kbit = kilobits; mbit = megabits; gbit = gigabits
  c, °c, ℃, cel, degc, deg c, degrees c, centigrade, degrees centigrade, degree celsius, degrees celsius = celsius
  f, °f, ℉, degf, deg f, degrees f, degree fahrenheit, degrees fahrenheit = fahrenheit; k, degrees kelvin = kelvins
  deg, degs, °, decimal degrees = degrees; rad, rads = radians; arcsec, arcseconds, arc seconds = seconds of arc
  arcmin, arcminutes, arc minutes = minutes of arc; w = watts; kw = kilowatts; mw = megawatts; hp = horsepower
  wh = watt-hours; kwh = kilowatt-hours; mwh = megawatt-hours; j = joules; kj = kilojoules; pa = pascals
  hpa = hectopascals; kpa = kilopascals; mpa = megapascals; mbar = millibars; psi = pounds per square inch
  atm = atmospheres; inhg = inches of mercury; mmhg, mm hg, millimetres of mercury, millimeters of mercury = torrs
  hz = hertz; khz = kilohertz; mhz = megahertz; ghz = gigahertz; n = newtons; kn = kilonewtons; lx = lux
  floz, fl oz = fluid ounces; ac = acres; pc = parsecs; ly = light-years; sqkm, km2 = square kilometres
  in / s, ips = inches / seconds; lpm = litres / minutes; gpm = gallons / minutes
  kph, kmh, kmph = kilometres / hours; mph = miles / hours; mps = metres / seconds
  knots, knot, kt, kts = nautical miles / hours; kbps = kilobits / seconds; mbps = megabits / seconds
  gbps = gigabits / seconds; rpm, bpm = / minutes; rps, qps, tps, fps = / seconds; mpg = miles / gallons
  gwh = gigawatt-hours; sqmi, sq mi = square miles
  cc, ccm = millilitres; cuft, cu ft, ft3 = cubic feet; cfm = cubic feet / minutes; ul, µl, μl = microlitres
  hourly = / hours; daily = / days; weekly = / weeks; monthly = / months; yearly, annual, annually, per annum = / years`;

/** `dimension: label size, other spellings; …`, for what the library lacks. A size of `?` has no fixed rate. */
const OWN_UNITS = `
  money: cents 0.01, cent; minor units 0.01, minor unit, minor, minor currency units, minor currency unit, smallest currency unit, smallest unit, smallest units, smallest denomination, lowest denomination, subunits, pennies
  money: major units 1, major unit, major, major currency units, main unit, main units, whole units, whole currency units, full units, decimal currency units; mills 0.001; millicents 0.00001
  coin: satoshis 1e-8, satoshi, sats; bitcoin 1, bitcoins, btc; wei 1e-18; gwei 1e-9; ether 1, eth
  ratio: percent 0.01, %, pct, per cent, percentage, percentages, percentage points; fractions 1, fraction, frac, ratio, proportion; basis points 0.0001, bps, bp, bips; per mille 0.001, permille, ‰, parts per thousand; parts per million 1e-6, ppm; parts per billion 1e-9, ppb; amounts ?, as an amount, absolute amount, fixed amount, flat amount
  voltage: volts 1, volt, v; millivolts 0.001, millivolt, mv; microvolts 1e-6, uv, µv, μv; kilovolts 1000, kilovolt, kv
  current: amperes 1, ampere, amps, amp, a; milliamperes 0.001, milliampere, milliamps, ma; microamperes 1e-6, microamps, µa, μa; kiloamperes 1000, ka
  charge: ampere-hours 1, amp hours, ah; milliampere-hours 0.001, milliamp hours, mah; coulombs 0.00027778
  resistance: ohms 1, ohm, ω; milliohms 0.001; kiloohms 1000, kilohms, kohm, kω; megaohms 1e6, megohms
  capacitance: farads 1; microfarads 1e-6, µf, uf; nanofarads 1e-9, nf; picofarads 1e-12, pf
  magnetic field: teslas 1, tesla; milliteslas 0.001, millitesla; microteslas 1e-6, microtesla, µt, μt; nanoteslas 1e-9, nanotesla; gauss 0.0001
  dose: sieverts 1, sv; millisieverts 0.001, msv; microsieverts 1e-6, usv, µsv; rems 0.01; millirems 0.00001, mrem
  substance: moles 1, mol; millimoles 0.001, mmol; micromoles 1e-6, umol, µmol, μmol
  energy: watt-hours 3600, watt hour; calories 4.184, cal; kilocalories 4184, kcal; BTU 1055.06, btus; therms 105506000; electronvolts 1.602e-19, ev
  power: dBm ?; dBW ?
  level: decibels ?, db, decibel; dBA ?; dBFS ?; LUFS ?; linear factors ?, linear factor, linear gain, linear ratio
  length: ångströms 1e-10, angstroms, angstrom, å; fathoms 1.8288; astronomical units 149597870700, au; kiloparsecs 3.0857e19, kpc; megaparsecs 3.0857e22, mpc; pixels ?, px; density-independent pixels ?, dp
  volume: barrels 0.158987, bbl; bushels 0.0352391
  angle: revolutions 6.283185307; milliarcseconds 4.8481368e-9, mas; semicircles 1.46291808e-9
  data: characters ?, chars; code points ?, codepoints; code units ?; sectors ?
  time: ticks ?; frames ?; business days ?, working days; quarters 7776000; calendar days 86400
  torque: newton-metres 1, newton meters; pound-feet 1.355818, lbft, lb ft, ft lb, foot pounds
  flux density: janskys 1, jansky, janskies, jy; millijanskys 0.001, millijansky, mjy; microjanskys 1e-6, microjansky, ujy, µjy
  radioactivity: becquerels 1, bq; kilobecquerels 1000, kbq; megabecquerels 1e6, mbq; curies 3.7e10; millicuries 3.7e7, mci
  absorbed dose: grays 1, gy; centigrays 0.01, cgy; milligrays 0.001, mgy
  conductance: siemens 1; millisiemens 0.001; microsiemens 1e-6
  inductance: henries 1, henrys; millihenries 0.001; microhenries 1e-6
  viscosity: centipoise 0.001; poise 0.1; pascal seconds 1
  apparent power: volt-amperes 1, va; kilovolt-amperes 1000, kva; megavolt-amperes 1e6, mva
  mass: troy ounces 31.1035, ozt; carats 0.2; quintals 100000; solar masses 1.989e33; daltons 1.6605e-24
  acceleration: standard gravities 9.80665, standard gravity, g force; milligravities 0.00980665, milli g
  processor: cores 1, vcpus; millicores 0.001, millicpu; nanocores 1e-9`;

/** `code size: spellings`. A currency's name says major units; its small coin says minor ones. */
const NAMED_MONEY = `
  USD 1: dollars, dollar, $; USD 1: US dollars, us dollar, u . s . dollars; CAD 1: Canadian dollars; AUD 1: Australian dollars
  EUR 1: euros, euro, €; EUR 0.01: euro cents, eurocents; USD 0.01: US cents, dollar cents; GBP 0.01: pence, penny
  GBP 1: pounds sterling, sterling, british pounds, £; JPY 1: yen, ¥; INR 1: rupees, rupee; INR 0.01: paise, paisa
  CHF 1: francs; CHF 0.01: centimes, rappen; CNY 1: yuan, renminbi; CNY 0.01: fen; BRL 1: reais; MXN 1: pesos
  MXN 0.01: centavos; SEK 1: kronor; SEK 0.01: öre; NOK 1: kroner; NOK 0.01: øre; PLN 1: zloty; PLN 0.01: groszy; NGN 1: naira
  NGN 0.01: kobo; RUB 1: roubles, rubles; RUB 0.01: kopecks; ZAR 1: rand`;

/** By spelling in lower case with spaces for hyphens, and by the library's symbols, in which case matters. */
export const unitTable = lazy(() => {
  const spellings = new Map<string, Units>();
  const symbols = new Map<string, Units>();
  const spell = (names: readonly string[], units: Units): void => {
    for (const name of names) spellings.set(name.toLowerCase().replaceAll('-', ' '), units);
  };

  for (const [kind, { units }] of conversions) {
    const base = units[0]?.names[0];
    for (const unit of units) {
      const [name] = unit.names;
      if (base === undefined || name === undefined || NOT_UNITS().has(name)) continue;
      const label =
        unit.names.findLast((each) => each.startsWith(name.slice(0, 3)) && each.endsWith('s')) ??
        unit.names.at(-1) ??
        name;
      const read = lazy(() => [libraryUnit(MeasureKind[kind].toLowerCase(), name, base, label)]);
      spell(unit.names, read);
      for (const symbol of unit.symbols) if (/^(?=.*\p{Lu})(?=.*\p{Ll})/u.test(symbol)) symbols.set(symbol, read);
    }
  }
  for (const taken of ['dB', 'Ms', 'Kb', 'Ts', 'Ps', 'Pm', 'Pg', 'Gt', 'Ml', 'Kg']) symbols.delete(taken);

  for (const line of rows(OWN_UNITS, '\n')) {
    const [dimension = '', entries = ''] = line.split(': ');
    for (const [head = '', ...others] of rows(entries).map((entry) => entry.split(', '))) {
      const label = head.slice(0, head.lastIndexOf(' '));
      spell([label, ...others], () => [{ dimension, label, size: Number(head.slice(label.length)) || undefined }]);
    }
  }
  for (const row of rows(NAMED_MONEY)) {
    const [code = '', size = ''] = row.split(/:? /);
    const names = row.slice(row.indexOf(':') + 2).split(', ');
    const label = names[0] ?? code;
    spell(names, () => [
      { dimension: 'money', label, size: Number(size) },
      { dimension: 'currency', label: code, implied: ['dollars', 'pesos', 'centavos', 'kroner'].includes(label) },
    ]);
  }
  const named = (name: string): readonly Unit[] => spellings.get(name.trim().replaceAll('-', ' '))?.() ?? [];
  for (const [names = '', meaning = ''] of rows(SYNONYMS).map((row) => row.split(' = '))) {
    const [over = '', under = ''] = meaning.split('/');
    spell(names.split(', '), () => [...named(over), ...named(under).map(perUnit)]);
  }
  return { spellings, symbols, openings: openingsOf(spellings.keys()) };
});

function rows(table: string, separator: string | RegExp = /[;\n]/): string[] {
  return table.split(separator).flatMap((row) => row.trim() || []);
}

function libraryUnit(dimension: string, name: string, base: string, label: string): Unit {
  const inBase = (value: number): number => convert(value, name as LibraryUnit).to(base as LibraryUnit);
  const offset = inBase(0);
  return { dimension, label, size: inBase(1) - offset, offset };
}
