{#
    The shapes of an address's parts, as regexes over a line that `clean_address_line` gave. Each list
    of dedupe_words that an address needs is one of them, under its own name.
#}
{% macro address_patterns(words) %}
    {% set p = {} %}
    {% for list in [
        'unit_designator', 'unit_name', 'building', 'floor', 'floor_number', 'ordinal_ending', 'number_sign',
        'house_word', 'number_suffix', 'care_of', 'po_box', 'mail_route', 'common_street_type',
        'numbered_street', 'highway', 'road_keeper',
        'joined_street_type', 'movable_street_type', 'street_particle', 'place_prefix', 'postcode_prefix',
    ] %}
        {% do p.update({list: '(?:' ~ contact_dedupe.any_of(words, list) ~ ')'}) %}
    {% endfor %}

    {% set letter = '[a-zа-я]' %}
    {% set unit_word = '(?:' ~ contact_dedupe.any_of(words, 'unit_designator', 'unit_designator_or_name', 'building', 'floor') ~ ')' %}
    {% set unit_id = '(?:[a-z]{0,2}-?[0-9]+' ~ letter ~ '{0,2}(?:[-/][a-z0-9]{1,4}| [a-z])?|[a-z](?: [0-9]{1,3})?)' %}
    {% set nth_floor = '(?:[0-9]{1,3}-?' ~ p.ordinal_ending ~ '|' ~ p.floor_number ~ '|' ~ p.unit_name ~ ') ' ~ p.floor %}
    {% set unit_term = '(?:[0-9]{1,3}-?' ~ p.ordinal_ending ~ ' ' ~ p.floor ~ '|' ~ p.unit_name ~ '|' ~ p.floor_number ~ '|' ~ unit_word ~ ')' %}
    {% set short_id = '(?:' ~ letter ~ '|[a-z]{3,}[0-9]{1,4}[a-z]?|[a-z]?[0-9]{1,3}' ~ letter ~ '?)(?:[-/][a-z0-9]{1,3})*' %}
    {% set unit_token = '(?:' ~ unit_term ~ '|' ~ p.number_sign ~ '|' ~ short_id ~ ')' %}
    {% set postcode_first = '(?:' ~ p.postcode_prefix ~ '[ -])?(?:[0-9]{4,5}-[0-9]{3}|[0-9]{4} ?[a-z]{2}|[0-9]{4,6}|[0-9]{2}-[0-9]{3}|[0-9]{3} [0-9]{2})' %}

    {#
        `unit` is one wherever it stands, and `unit_tail` only beside the street: " 3 b", " stiege 2, top 17".
        Put no repeat, not even `?`, around a repeat of tokens: Java would try every reading of them.
    #}
    {{ return(dict(
        p,
        letter=letter,
        house_number='(?:[nsew]?[0-9]{1,4}[nsew][0-9]{1,6}|[nsew][0-9]{3,5}|[0-9]{1,6}(?:' ~ p.number_suffix ~ '|' ~ letter ~ ')?'
            ~ '(?:[-/](?:[0-9]{1,5}[a-z]?|[a-z]))?(?: 1/2)?)',
        box=p.po_box ~ '(?: ' ~ p.number_sign ~ ')? ?([0-9]+[a-z]?)',
        numbered_road='(?:^' ~ p.numbered_street ~ '|(?:^| )(?:' ~ p.highway ~ '|' ~ p.road_keeper ~ ' (?:road|rd))) [0-9]+[a-z]?$',
        leading_street_type='(?:' ~ contact_dedupe.any_of(words, 'leading_street_type', 'movable_street_type') ~ ')',
        direction='(?:ne|nw|se|sw|n|s|e|w)',
        unit_word=unit_word,
        unit_id=unit_id,
        unit_term=unit_term,
        unit_token=unit_token,
        nth_floor=nth_floor,
        unit='(?:' ~ p.unit_designator ~ '(?: ' ~ p.number_sign ~ ')? ' ~ unit_id ~ '|(?:apt|unit|#) (?:' ~ p.unit_name ~ '|[a-z]{2})'
            ~ '|(?:apt|ste|unit)[0-9]+[a-z]?|' ~ p.floor ~ ' [0-9]{1,2}|' ~ nth_floor ~ ')',
        doubtful_unit=unit_word ~ ' (?:[a-z]?[0-9]{1,3}' ~ letter ~ '?|' ~ letter ~ ')',
        unit_tail='(?: ' ~ unit_token ~ '(?: [0-9]{4})?,?)+',
        state='(?:' ~ contact_dedupe.any_of({'codes': words.get('state', {}).values() | select}, 'codes') ~ ')',
        postcode='(?:[0-9]{5}(?:-[0-9]{3,4})?|[a-z][0-9][a-z] ?[0-9][a-z][0-9]|[a-z]{1,2}[0-9][a-z0-9]? ?[0-9][a-z]{2})',
        postcode_first=postcode_first,
        postcode_and_town=postcode_first ~ ' [^0-9, ]{2}[^0-9,]*(?: [0-9]{1,2})?',
    )) }}
{% endmacro %}


{# Rules for `regex_rewrite` that put each word of `list` into the form that it means, between two captured contexts. #}
{% macro rules_to_standardize(words, list, before, after) %}
    {% set spellings = {} %}
    {% for word, means in words.get(list, {}).items() if means and means != word %}
        {% do spellings.setdefault(means, []).append(word) %}
    {% endfor %}
    {% set rules = [] %}
    {% for means in spellings | sort %}
        {# A digit straight after \1 would be read as part of the group's number. #}
        {% do rules.append(('(' ~ before ~ ')(?:' ~ contact_dedupe.any_of(spellings, means) ~ ')(' ~ after ~ ')', '\\1' ~ (' ' if means.isdigit()) ~ means ~ '\\2')) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}
