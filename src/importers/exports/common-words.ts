// Model-written lists of English words for the anonymizer.

const toSet = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** A name or an address with one of these words belongs to a team, a room or a system. */
export const ROLE_WORDS = toSet(`
  accounts admin alerts all billing bot calendar care careers contact customer daemon dev digest do engineering everyone
  feedback finance hello help hr inc info jobs legal llc ltd mail mailer marketing news newsletter no noreply not
  notification notifications notify office ops orders owner postmaster press reply room sales security service services
  staff support system team tbd unassigned unknown updates user`);

/** Names that are also ordinary words. */
export const AMBIGUOUS_NAMES = toSet(`
  and april art august back baker ball banks bell best bill black blue bob bond book box bridge bright brown buck
  bush call can card case cash chance chase child chip church close cloud code cook cross dark dawn day dean del den
  der don drew early east faith few field fields fine first fish ford frank free gene gold good grace grant gray
  green guy hall hand hard hardy head hill holiday hope host house hunt hunter jan job joy june just key kind king
  lake land lane last law lead light line link little long lord love low main major man march mark marsh max may
  miles min moon more much new nick north old over page park pat path people pool pope post power price prince quick
  rain ray read real rich river rob rock root rose ruby said say scale self sharp shell short show silver simple sky
  small smart snow son song south speed spring stack star start still stone story street strong sue summer sun sweet
  swift temple the true van von wait walk wall ward ware water way weeks well wells west white wild will win winter
  wise wood work you young`);
