{#
    A fingerprint says what a reviewer saw of a record, as a row of short digests. Decisions are stored
    with it, so that a build can tell whether an id still stands for the record that was judged.
    The first release's fingerprints end after the objections.
#}
{% macro fingerprint_widths() %}
    {{ return({
        'identity': 16, 'objections': 8,
        'tenant': 6, 'birth_date': 6, 'email': 6, 'phone': 6, 'address': 6, 'context': 6,
    }) }}
{% endmacro %}


{% macro fingerprint_part(fingerprint, name) -%}
    {%- set widths = contact_dedupe.fingerprint_widths() -%}
    {%- set earlier = (widths.values() | list)[:(widths | list).index(name)] -%}
    substr({{ fingerprint }}, {{ earlier | sum + 1 }}, {{ widths[name] }})
{%- endmacro %}


{# Changes when a name or birth date does, but not with its spelling. `person` is normalised. #}
{% macro identity_digest(person) -%}
    {%- set identity -%}
        {%- for field in ['first_name', 'middle_name', 'last_name', 'suffix', 'birth_date'] %}
            coalesce({{ person }}.{{ field }}, '') {{- " || '|'" if not loop.last }} ||
        {%- endfor %}
        coalesce('|' || {{ person }}.second_middle_name, '')
        || case when {{ person }}.is_joint_name then '&' else '' end
    {%- endset -%}
    left({{ dbt.hash(identity) }}, 16)
{%- endmacro %}


{#
    Of the clashing fields, inherited values included, and the opt-outs. Browsers and spreadsheets
    get it, so it holds one byte of a national id: the whole could be found by trying every number.
#}
{% macro objections_digest(contact, opt_outs) -%}
    {%- set objections -%}
        {%- for field in contact_dedupe.clashing_fields() %}
            {%- set value = contact ~ '.' ~ field %}
            coalesce({{ 'left(' ~ dbt.hash(value) ~ ', 2)' if field == 'national_id' else value }}, '') || '|' ||
        {%- endfor %}
        coalesce({{ opt_outs }}, '')
    {%- endset -%}
    left({{ dbt.hash(objections) }}, 8)
{%- endmacro %}


{# What tells namesakes apart. The arguments are a contact and its first email, phone and address. #}
{% macro detail_digests(contact, email, phone, address) -%}
    {%- set details = {
        'tenant': contact ~ '.tenant_id',
        'birth_date': 'case when length(' ~ contact ~ '.birth_date) = 10 and not ' ~ contact_dedupe.is_first_of_january(contact ~ '.birth_date') ~ ' then ' ~ contact ~ '.birth_date end',
        'email': email ~ '.email',
        'phone': phone ~ '.phone',
        'address': address ~ '.street || ' ~ contact_dedupe.concat_ws('|', ["''", address ~ '.street_number', address ~ '.unit', 'coalesce(' ~ address ~ '.zip, ' ~ address ~ '.city)']),
        'context': 'nullif(' ~ contact_dedupe.concat_ws('|', [contact ~ '.organization', address ~ '.city', address ~ '.state', address ~ '.zip']) ~ ", '')",
    } -%}
    {%- for name in (contact_dedupe.fingerprint_widths() | list)[2:] %}
        {{ '|| ' if not loop.first }}coalesce(left({{ dbt.hash(details[name]) }}, 6), '------')
    {%- endfor %}
{%- endmacro %}


{% macro same_part(judged, current, name) -%}
    {{ contact_dedupe.fingerprint_part(judged, name) }} = {{ contact_dedupe.fingerprint_part(current, name) }}
{%- endmacro %}


{% macro lacks_part(fingerprint, name) -%}
    {{ contact_dedupe.fingerprint_part(fingerprint, name) }} in ('------', '')
{%- endmacro %}


{# False for a fingerprint of the first release, and for one that is missing or was erased. #}
{% macro has_details(fingerprint) -%}
    coalesce(length({{ fingerprint }}) = {{ contact_dedupe.fingerprint_widths().values() | sum }}, false)
{%- endmacro %}


{# Whether `judged` is missing, or is how the first release wrote `current`. #}
{% macro lacks_details_of(judged, current) -%}
    {%- set widths = contact_dedupe.fingerprint_widths() -%}
    coalesce({{ judged }} = left({{ current }}, {{ widths.identity + widths.objections }}), true)
{%- endmacro %}


{% macro identifying_parts() %} {{ return(['birth_date', 'email', 'phone', 'address']) }} {% endmacro %}


{% macro shares_an_identifier(judged, current) -%}
    (
        {%- for name in contact_dedupe.identifying_parts() %}
        {{ 'or ' if not loop.first }}({{ contact_dedupe.same_part(judged, current, name) }} and not {{ contact_dedupe.lacks_part(judged, name) }})
        {%- endfor %}
    )
{%- endmacro %}


{#
    Whether `current` is recognisably the record that was `judged`: it has that name and birth date,
    and still one of its identifiers. A record that had none could be any namesake, so must be as it was.
#}
{% macro is_recognisable(judged, current) -%}
    coalesce({{ contact_dedupe.same_part(judged, current, 'identity') }} and (
        not ({{ contact_dedupe.has_details(judged) }} and {{ contact_dedupe.has_details(current) }})
        or {{ contact_dedupe.shares_an_identifier(judged, current) }}
        or (
            {%- for name in contact_dedupe.identifying_parts() %}
            {{ contact_dedupe.same_part(judged, current, name) }} and
            {%- endfor %}
            {{ contact_dedupe.same_part(judged, current, 'context') }}
        )
    ), false)
{%- endmacro %}


{# An email or a phone counts more, as it is what tells the people of one household apart. #}
{% macro differing_parts(judged, current) -%}
    (
        {%- for name in contact_dedupe.fingerprint_widths() %}
        {{ '+ ' if not loop.first }}case when {{ contact_dedupe.same_part(judged, current, name) }} then 0 else {{ 3 if name in ('email', 'phone') else 1 }} end
        {%- endfor %}
    )
{%- endmacro %}
