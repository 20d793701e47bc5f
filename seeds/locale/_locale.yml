seeds:
  - name: dedupe_address_abbreviations
    description: >
      One row per word of an address, with its standard short form (mostly USPS Publication 28).
      Extend it with the setting `extra_address_abbreviations`.
    config:
      column_types: {word: varchar(255), abbreviation: varchar(255), kind: varchar(255)}
    columns:
      - name: word
      - name: abbreviation
      - name: kind
        description: "`street_type`, `direction` or `other`. A street's name leaves out its type."

  - name: dedupe_calling_codes
    description: One row per calling code, with how its numbers are dialled.
    config:
      column_types:
        calling_code: varchar(255)
        international_prefix: varchar(255)
        trunk_prefix: varchar(255)
        mobile_prefix: varchar(255)
        shortest: integer
        longest: integer
    columns:
      - name: calling_code
      - name: international_prefix
        description: What is dialled there in place of the plus. 00 is understood everywhere.
      - name: trunk_prefix
        description: What is dialled before a number only within the country.
      - name: mobile_prefix
        description: What follows the calling code for a mobile, and is often left out.
      - name: shortest
        description: The fewest digits of a landline or mobile, without any prefix.
      - name: longest
        description: The most.

  - name: dedupe_common_names
    description: >
      One row per name that so many people bear that it says little. Extend it with the setting
      `extra_common_names`.
    config:
      column_types: {kind: varchar(255), name: varchar(255)}
    columns:
      - name: kind
        description: "`first` or `last`, or `male` for a name that after Mrs is her husband's."
      - name: name

  - name: dedupe_countries
    description: >
      One row per folded spelling or code of a country, in its own languages and in Dutch, English,
      French, German, Italian, Portuguese, Russian and Spanish.
    config:
      column_types: {country: varchar(255), calling_code: varchar(255), iso_code: varchar(255)}
    columns:
      - name: country
      - name: calling_code
        description: The telephone code, without a plus.
      - name: iso_code
        description: ISO 3166-1 alpha-2, in lower case.

  - name: dedupe_letters
    description: One row per folded letter, or pair of letters, of the Cyrillic, Greek and Arabic scripts.
    config:
      column_types: {letters: varchar(255), latin: varchar(255)}
    columns:
      - name: letters
      - name: latin
        description: The same in Latin letters. Empty for a letter that is left out.

  - name: dedupe_nicknames
    description: >
      One row per given name and nickname of it. Pairs are never chained. Extend it with the setting
      `extra_nicknames`.
    config:
      column_types:
        name: varchar(255)
        nickname: varchar(255)
        confidence: "{{ 'double' if target.type == 'spark' else 'double precision' }}"
    columns:
      - name: name
      - name: nickname
      - name: confidence
        description: From 0 to 1, how surely the nickname stands for this name.

  - name: dedupe_words
    description: >
      One row per list and word that stands in a name, an address or an organisation without
      identifying it. Extend it with the setting `extra_words`.
    config:
      column_types: {list: varchar(255), word: varchar(255), means: varchar(255)}
    columns:
      - name: list
        description: |
          | List | Its words |
          | --- | --- |
          | `title`, `male_title`, `female_title` | Are dropped before a name. The last two give a gender |
          | `title_or_name` | Are dropped only where a name follows: Major, Justice |
          | `male_title_or_name` | Are among those, and give a gender there: Sr |
          | `title_with_a_dot` | Are dropped only with their dot: Ing. |
          | `title_of_a_wife` | Before a man's name, mark a joint name: Mrs John Lee |
          | `title_before_a_last_name` | Are dropped in the last name's column too |
          | `suffix` | Are a suffix wherever they follow a name |
          | `suffix_or_name` | Are a suffix only where the name is whole without them: Junior |
          | `suffix_in_full` | Are among those, and are a suffix after a given name too |
          | `suffix_in_its_column` | Are a suffix only in the suffix column |
          | `credential` | Are dropped after a name: PhD |
          | `credential_or_name` | Are dropped only after a comma: MA, DO |
          | `companion`, `relation` | In brackets, tell of a second person. A companion does so without them too |
          | `on_behalf` | In brackets, do so too, but not in the name of a column: (for Ann) |
          | `particle`, `romance_particle` | Belong to the last name that follows. The second kind is also passed over among given names |
          | `filed_particle` | Belong before the last name, though filed after it or after the first name: Kolk, Sanne van der |
          | `and` | Join the two names of a couple |
          | `and_or_name` | Do so only between two first names, as they are also initials or join two last names |
          | `birth_name` | Are dropped with the name that follows: née Sattler |
          | `organization` | Show that a name is that of a firm, a department, a family or an estate |
          | `name_opener` | Are one first name with the next word: Abdul Rahman |
          | `name_stem` | Begin the first names of several children of one family: Ana Paula, Ana Clara |
          | `syllable_start`, `syllable_end` | Make the syllables of East Asian names. Two in a row are one first name: Wei Ling |
          | `family_name_first` | Are the last name where they come before such syllables: Chen Wei Ling |
          | `first_name_too` | Are a first name after all, before a particle: Kim de Jong |
          | `middle_marker` | Are a middle name, though they come before the first name: Thi Diep |
          | `patronymic_ending` | End a middle name, and so show the order of a full name |
          | `spelling` | Are letters that stand for others in another spelling of one name: ue for u |
          | `female`, `male` | Are answers in the gender column |
          | `month` | Are the names of months in a birth date |
          | `date_word` | Are dropped from a birth date: the th of 4th, de |
          | `phone_extension` | Come before an extension: ext, poste |
          | `old_phone_form` | Are regexes for a calling code and number as they were once dialled, or are at home. `means` is the replacement |
          | `toll_free` | Begin, calling code first, the phones that are seldom one person's |
          | `opt_out` | In the name of one of your own columns, or as its whole value, keep a person off mailing_list |
          | `consent` | In the name of a column, do so where the answer is no |
          | `no`, `yes` | Are answers in such columns |
          | `dead`, `opt_out_in_a_name` | In a name or a street, keep a person off mailing_list. The first kind does so as a column's value too |
          | `legal_form` | Are dropped after an organisation |
          | `unit_designator`, `number_sign` | Come before a unit's number |
          | `unit_designator_or_name` | Do so only after the house number, since a street may bear them: Porte, Top |
          | `building` | Are the same, for a part of the building, which is put first: Bloco, Stiege |
          | `floor`, `floor_number`, `ordinal_ending` | Name a floor: étage, third, the e of 3e |
          | `unit_name` | Are a unit by themselves, and mean its English name: basement, links |
          | `house_word`, `number_suffix` | Stand before a house number (дом), or are part of it (bis) |
          | `care_of` | Come before a name that is no part of the address |
          | `po_box`, `mail_route` | Come before the number of a box, or of its route |
          | `numbered_street`, `highway`, `road_keeper` | Show that a number is part of a road's name: Calle 5, Hwy 9, County Road 12 |
          | `leading_street_type`, `movable_street_type` | Stand before a street's name, or on either side of it |
          | `street_particle` | Are dropped after such a type: de la |
          | `joined_street_type` | End a street's name without a space. They become what they mean, or else a word of their own |
          | `place_prefix`, `postcode_prefix` | Are dropped before a city (г.) or a postcode (D-) |
          | `place_word` | Are shortened in a city's name: Saint |
          | `postcode_length` | Are countries whose postcodes may start with 0, and mean the number of digits |
          | `dash_before_unit`, `dash_after_unit` | Are countries where 57-2 is house 57, or unit 57 |
          | `common_street_type` | End the street of an address on one line |
          | `state` | Are the names of states and provinces |
      - name: word
        description: In lower case, without accents. A dot stands for a space or nothing, so `ph.d` fits PhD and Ph.D.
      - name: means
        description: The standard form of a suffix, a spelling or an address's word, the number of a month, or the code of a state.
