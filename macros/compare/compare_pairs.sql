{# Compares each (key_a, key_b) of `pairs`. Where a contact has several values, the best agreement counts. #}
{% macro compare_pairs(pairs, profiles_a, profiles_b, nicknames=none, has_further_slots=true) %}
{# With one slot each, a pair has one row, and grouping would add a third to the time. #}
{% set best, any, every = ('min', 'bool_or', 'bool_and') if has_further_slots else ('', '', '') %}
{% set level = contact_dedupe.level_numbers() %}
with slot_comparisons as (
    select
        pairs.key_a,
        pairs.key_b,
        a.tenant_key,
        {{ contact_dedupe.compare_first_names(level.first_name) }} as first_name,
        {{ contact_dedupe.compare_middle_names(level.middle_name) }} as middle_name,
        {{ contact_dedupe.compare_last_names(level.last_name) }} as last_name,
        {{ contact_dedupe.compare_suffixes(level.suffix) }} as suffix,
        {{ contact_dedupe.compare_emails(level.email) }} as email,
        {{ contact_dedupe.compare_phones(level.phone) }} as phone,
        {{ contact_dedupe.compare_birth_dates(level.birth_date) }} as birth_date,
        {{ contact_dedupe.compare_addresses(level.address) }} as address,
        {{ contact_dedupe.compare_areas(level.area) }} as area,
        {{ contact_dedupe.compare_genders(level.gender) }} as gender,
        {{ contact_dedupe.compare_organizations(level.organization) }} as organization,
        {{ contact_dedupe.compare_nationalities(level.nationality) }} as nationality,
        {{ contact_dedupe.compare_national_ids(level.national_id) }} as national_id,
        {% for field in contact_dedupe.counted_fields() %}
            least(a.{{ field }}_rarity_tenths, b.{{ field }}_rarity_tenths) as {{ field }}_rarity_tenths,
        {% endfor %}
        a.is_common_name,
        coalesce(a.email, a.phone, a.birth_date, a.street, a.national_id) is null
        and coalesce(b.email, b.phone, b.birth_date, b.street, b.national_id) is null as is_bare
    from {{ pairs }} as pairs
    -- Every pair has its profiles. Left joins only keep the planner to this order.
    left join {{ profiles_a }} as a on pairs.key_a = a.contact_key
    left join {{ profiles_b }} as b on pairs.key_b = b.contact_key
    left join {{ nicknames or ref('contact_dedupe', 'int_dedupe__nicknames') }} as nicknames
        on a.first_name = nicknames.name_a and b.first_name = nicknames.name_b
)

select
    key_a,
    key_b,
    {{ best }}(tenant_key) as tenant_key,
    {% for field in level %}
        {% if field == 'area' %}
            case when {{ best }}(address) is null then {{ best }}(cast(area as smallint)) end as area,
        {% else %}
            {{ best }}(cast({{ field }} as smallint)) as {{ field }},
        {% endif %}
    {% endfor %}
    {% for field in contact_dedupe.counted_fields() %}
        coalesce({{ best }}({{ field }}_rarity_tenths), 0) as {{ field }}_rarity_tenths,
    {% endfor %}
    {{ any }}(is_common_name) as is_common_name,
    {{ every }}(is_bare) as is_bare
from slot_comparisons
{{ 'group by key_a, key_b' if has_further_slots }}
{% endmacro %}
