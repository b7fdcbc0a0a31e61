/** The English word lists of the tokenizer and the sentence splitter. They follow EWT and GUM. */

function splitWords(words: string): string[] {
  return words.trim().split(/\s+/);
}

/**
 * `prefixAbbreviation` never ends a sentence, as "Mr." and "e.g.". `abbreviation` may, as "etc.".
 * `ambiguousAbbreviation` is also an ordinary word, as "no" and "sat".
 */
export type AbbreviationKind = "prefixAbbreviation" | "abbreviation" | "ambiguousAbbreviation";

const ABBREVIATION_LISTS: Record<AbbreviationKind, string> = {
  prefixAbbreviation:
    `mr mrs ms mx messrs mme mlle prof profs gov sen sens reps lt col capt cpl sgt maj adm cmdr
    brig pvt supt insp pres hon fr mt vs v cf viz e.g i.e eg ie a.k.a approx attn incl excl esp resp
    p.s p.p.s ps n.b`,
  abbreviation:
    `dr drs st ft jr sr esq etc inc ltd co corp bros llc plc dept univ assn assoc inst govt intl
    natl ave blvd rd ln hwy pkwy sq ste jan feb apr jun jul aug sep sept oct nov dec mon tue tues
    thu thur thurs fri al ibid pp vol vols eds ch chap eq eqn nos ca ext tel lb lbs oz tsp tbsp qt
    pt doz yd yds hr hrs mins yr yrs mos wk wks misc avg est dist div mfg mgr asst acct amt appt qty
    pkg tbs tblsp mts bldg corr govs hist illus lat trans adj adv abbr abbrev anon appx subj
    secy treas dir coll agric econ educ geog
    environ exp incorp lang mech orch pharm quot recd transl cont dia diam elev equiv establ orig
    prev ph.d m.sc b.sc d.phil ll.b ll.m calif fla ariz colo conn tenn okla mich minn wis va`,
  ambiguousAbbreviation:
    `no fig figs art sec secs para ref refs op ed min max mar sat sun wed apt rm tab ex gen rev rep
    gal sect temp pop pub alt cent`,
};

/** Abbreviations in lower case, without their last full stop. */
export const ABBREVIATIONS: ReadonlyMap<string, AbbreviationKind> = new Map(
  Object.entries(ABBREVIATION_LISTS).flatMap(([kind, words]) =>
    splitWords(words).map((word) => [word, kind as AbbreviationKind] as const)
  ),
);

/** Words that are rarely part of a name, so that a capital letter marks a sentence start. */
export const SENTENCE_STARTERS: ReadonlySet<string> = new Set(splitWords(`
  a an the this that these those there here it its he his she her they their we our you your i my
  but and or so yet if when while although though because since after before as however then now
  also still thus therefore meanwhile instead later today yesterday in on at for from with by to
  what why how who where which some many most all both each every no not nobody nothing everyone
  someone one other another such is are was were do does did can could would should has have had
  of please thanks thank let yes maybe perhaps just`));

/** Verbs that continue a sentence after a quotation, as in `"Why?" Ann asked.` */
export const SPEECH_VERBS: ReadonlySet<string> = new Set(splitWords(`
  said says say asked asks ask cried cries shouted shouts yelled called replied replies answered
  whispered exclaimed demanded wondered thought added screamed muttered murmured snapped`));

/** Prefixes that keep their hyphen, as in "e-mail". Any other hyphen is a separate word. */
export const HYPHENATED_PREFIXES: readonly string[] = splitWords(`
  e non mid pre anti re post co pro multi ex sub semi cross neo counter intra inter vice micro
  macro un pan mini socio psycho proto pseudo quasi ultra mega hyper meta bi tri de mis eco over
  super extra uh mm x`);

/** Units that are a separate word after a number, as in "5pm". */
export const UNITS: readonly string[] = splitWords(`
  am pm a.m. p.m. k m mm cm km kg g mg ml lb lbs oz ft mph kph hr hrs min mins sec yr yrs year years
  day days month months week weeks hour hours minutes kb mb gb tb hz khz mhz ghz kw mw bn usd`);

/** Top-level domains and file extensions. */
export const DOMAIN_AND_FILE_SUFFIXES: readonly string[] = splitWords(`
  com org net edu gov mil int info biz io dev app ai uk ca au nz de fr eu doc docx xls xlsx ppt
  pptx pdf txt csv htm html xml json md js ts py jpg jpeg png gif svg zip exe mp3 mp4 wav`);

/** Contractions that have no clitic with an apostrophe, and the lengths of their words. */
export const FUSED_WORD_LENGTHS: ReadonlyMap<string, number[]> = new Map(
  splitWords(`
  can|not gon|na wan|na got|ta out|ta lem|me gim|me du|n|no kind|a sort|a lot|ta y'|all do|nt does|nt
  did|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt ca|nt wo|nt ai|nt
  could|nt would|nt should|nt i|m i|ve you|re you|ve you|ll they|re they|ve that|s
  there|s what|s he|s she|s`).map((entry) => [
    entry.replaceAll("|", ""),
    entry.split("|").map((part) => part.length),
  ]),
);

/** Words that begin with an apostrophe, which is then not a quotation mark. */
export const ELIDED_WORDS: readonly string[] = splitWords(
  "s m d re ve ll em til cause cuz bout tis twas",
);

/** Function words before which a hyphenated prefix is suspended, as in "pre-and post-war". */
export const SUSPENSION_WORDS: readonly string[] = splitWords("and or to the a of");

/** Suffixes that stay attached to a number, as in "1,000th". */
export const NUMBER_SUFFIXES: readonly string[] = splitWords("st nd rd th s");

/** Abbreviations that contain a slash. */
export const SLASH_ABBREVIATIONS: readonly string[] = splitWords(
  "b/c b/o w/c w/o c/c c/o n/a s/he",
);

/** Country prefixes of a dollar sign, as in "US$". */
export const DOLLAR_PREFIXES: readonly string[] = splitWords("us a c h s hk nz");
