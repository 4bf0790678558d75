/** The words from which companies are composed. All are model-written. No word is in two lists of names. */

const split = (text: string): string[] => text.split(/,\s+/);

export interface Industry {
  /** Completes "The company makes ...". */
  product: string;
  /** The things that the product handles, in the singular. */
  nouns: string[];
}

export const INDUSTRIES: Industry[] = Object.entries({
  "freight software": "shipment, carrier, pallet, route, customs, depot, driver, manifest, tariff, container",
  "software for clinics": "patient, referral, prescription, appointment, lab, ward, triage, consent, vaccine, scan",
  "a payments platform": "payout, refund, ledger, dispute, merchant, wallet, card, transfer, settlement, mandate",
  "a learning platform": "course, quiz, lesson, tutor, grade, classroom, syllabus, exam, enrollment, transcript",
  "hotel software": "reservation, guest, housekeeping, minibar, concierge, amenity, voucher, suite, lobby, tour",
  "an online store builder": "cart, checkout, catalog, coupon, wishlist, storefront, bundle, parcel, stock, gift",
  "energy monitoring": "meter, turbine, battery, substation, outage, inverter, grid, charger, panel, emission",
  "property software": "lease, tenant, listing, viewing, deposit, landlord, inspection, mortgage, parking, repair",
  "a streaming service": "playlist, episode, subtitle, podcast, trailer, royalty, album, broadcast, artist, clip",
  "insurance software": "claim, premium, broker, quote, coverage, adjuster, beneficiary, hazard, appraisal, pension",
  "farm management tools": "harvest, irrigation, livestock, soil, crop, tractor, silo, greenhouse, seed, pasture",
  "recruiting software": "candidate, vacancy, interview, offer, resume, reference, shift, timesheet, talent, visa",
  "restaurant software": "menu, recipe, kitchen, courier, allergen, takeout, tip, ingredient, catering, loyalty",
  "factory software": "machine, batch, defect, assembly, sensor, downtime, tooling, conveyor, gauge, weld",
  "an event ticketing service": "venue, seating, badge, sponsor, speaker, festival, waitlist, turnstile, booth, pass",
  "legal practice software": "matter, clause, docket, witness, retainer, filing, exhibit, hearing, patent, notary",
}).map(([product, nouns]) => ({ product, nouns: split(nouns) }));

/** Follows a noun of the industry, as in "shipment export". */
export const FEATURES = split(`export, search, dashboard, import, timeline, editor, report, sync, history, preview,
  scheduler, audit, forecast, digest, map, webhook, wizard, feed, calculator, portal, widget, scanner, tracker, API`);

export const CODE_NAMES = split(`Albatross, Andromeda, Anvil, Aquifer, Avalanche, Badger, Basalt, Beacon, Bison,
  Blizzard, Bramble, Cactus, Caldera, Canyon, Caribou, Cascade, Catamaran, Cinder, Cobalt, Comet, Compass, Condor,
  Cyclone, Dynamo, Eclipse, Equinox, Falcon, Fjord, Flamingo, Galleon, Gazelle, Geyser, Glacier, Gondola, Granite,
  Halibut, Harpoon, Heron, Horizon, Iceberg, Jackal, Javelin, Kayak, Kestrel, Lagoon, Lantern, Lemur, Lynx, Magnet,
  Mammoth, Mangrove, Meridian, Meteor, Monsoon, Mosaic, Narwhal, Nebula, Nimbus, Obsidian, Ocelot, Orbit, Osprey, Otter,
  Pelican, Pinnacle, Prism, Puffin, Pulsar, Quartz, Quasar, Redwood, Saffron, Sextant, Solstice, Sparrow, Sundial,
  Tempest, Thistle, Toucan, Trellis, Tundra, Typhoon, Vortex, Walrus, Wombat, Zenith, Zephyr`);

export const ORGANIZATION_PREFIXES = split(`Alder, Amber, Apple, Arrow, Aspen, Barley, Birch, Black, Blue, Bright,
  Broad, Cedar, Chalk, Clear, Clover, Cold, Copper, Crane, Crest, Deep, Dove, Dun, Eagle, East, Elm, Ever, Fair, Fern,
  Flint, Fox, Frost, Glen, Gold, Grey, Hawk, Hazel, High, Holly, Iron, Ivy, Kings, Lark, Laurel, Long, Maple, Marsh,
  Mill, Moss, North, Oak, Pine, Quill, Raven, Reed, River, Rose, Rye, Salt, Sand, Silver, Slate, South, Star, Stone,
  Swift, Thorn, Vale, West, Willow, Wind, Wren, Yarrow`);
export const ORGANIZATION_SUFFIXES = split(`bank, bourne, bridge, brook, bury, cliff, combe, croft, dale, field, ford,
  gate, haven, hurst, mere, mont, point, port, ridge, shore, stead, view, wick, worth`);
export const ORGANIZATION_KINDS = split(`Analytics, Associates, Consulting, Foods, Group, Health, Holdings, Industries,
  Labs, Logistics, Media, Networks, Partners, Retail, Services, Studio, Supply, Systems, Trading, Works`);

/** At 09:00 in each of these, the date is the same as in UTC. */
export const TIME_ZONES = split(`America/Los_Angeles, America/Denver, America/Chicago, America/New_York,
  America/Toronto, America/Sao_Paulo, Europe/London, Europe/Lisbon, Europe/Paris, Europe/Berlin, Europe/Madrid,
  Europe/Warsaw, Europe/Helsinki, Africa/Lagos, Africa/Nairobi, Asia/Dubai, Asia/Kolkata, Asia/Singapore, Asia/Tokyo`);

export interface Department {
  name: string;
  key: string;
  /** The first is the lead's. */
  titles: string[];
}

const createDepartments = (titlesByName: Record<string, string>): Department[] =>
  Object.entries(titlesByName).map(([nameAndKey, titles]) => {
    const [name, key] = nameAndKey.split("/") as [string, string];
    return { name, key, titles: split(titles) };
  });

export const ENGINEERING_DEPARTMENTS = createDepartments({
  "Engineering/ENG": "Engineering Manager, Backend Engineer, Frontend Engineer, Staff Engineer, QA Engineer",
  "Platform/PLAT": "Head of Platform, Platform Engineer, Site Reliability Engineer, Database Engineer",
  "Mobile/MOB": "Mobile Lead, iOS Engineer, Android Engineer, Release Engineer",
  "Infrastructure/INF": "Infrastructure Lead, Network Engineer, Cloud Engineer, Systems Engineer",
  "Integrations/INT": "Integrations Lead, API Engineer, Solutions Engineer, Software Engineer",
});

export const OTHER_DEPARTMENTS = createDepartments({
  "Design/DES": "Head of Design, Product Designer, UX Researcher, Content Designer",
  "Support/SUP": "Support Manager, Support Specialist, Support Engineer, Technical Writer",
  "Product/PRD": "Head of Product, Product Manager, Product Analyst, Program Manager",
  "Marketing/MKT": "Marketing Director, Content Marketer, Growth Marketer, Events Manager",
  "Sales/SAL": "Sales Director, Account Executive, Account Manager, Sales Analyst",
  "Operations/OPS": "Head of Operations, Operations Analyst, Office Manager, Procurement Specialist",
  "Security/SEC": "Security Lead, Security Engineer, Compliance Analyst, IT Administrator",
  "Data/DAT": "Head of Data, Data Engineer, Data Scientist, Analytics Engineer",
  "Finance/FIN": "Finance Director, Accountant, Financial Analyst, Controller",
});
