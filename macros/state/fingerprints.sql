{#
    A fingerprint says what a reviewer saw, in two digests. A change in the first reopens a "same".
    After a change in the second it still stands, but overrules nothing.
#}

{# Changes when a name or birth date does, but not with its spelling. `person` is normalised. #}
{% macro identity_digest(person) -%}
    left(md5(
        {%- for field in ['first_name', 'middle_name', 'last_name', 'suffix', 'birth_date'] %}
            coalesce({{ person }}.{{ field }}, '') {{- " || '|'" if not loop.last }} ||
        {%- endfor %}
        coalesce('|' || {{ person }}.second_middle_name, '')
        || case when {{ person }}.is_joint_name then '&' else '' end
    ), 16)
{%- endmacro %}


{#
    Of the clashing fields, inherited values included, and the opt-outs. Browsers and spreadsheets
    get it, so it holds one byte of a national id: the whole could be found by trying every number.
#}
{% macro objections_digest(contact, opt_outs) -%}
    left(md5(
        {%- for field in contact_dedupe.clashing_fields() %}
            {%- set value = contact ~ '.' ~ field %}
            coalesce({{ 'left(md5(' ~ value ~ '), 2)' if field == 'national_id' else value }}, '') || '|' ||
        {%- endfor %}
        coalesce({{ opt_outs }}, '')
    ), 8)
{%- endmacro %}


{% macro identity_in(fingerprint) -%}
    left({{ fingerprint }}, 16)
{%- endmacro %}
