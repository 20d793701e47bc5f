{#
    With one slot each, a pair has one row, and grouping would add a third to the time. Without further
    inputs, only a cell with several phones fills another slot, and those are compared on their own.
    `find` reruns this with `is_lookup`, as the contacts that it is given may always have several.
#}
{% set has_several_slots = is_lookup or contact_dedupe.further_inputs() %}
{% set per_slot = [
    'email', 'phone', 'address', 'area', 'name_in_username', 'birth_year', 'area_code', 'mailbox'
] %}
{% set conditions = contact_dedupe.conditions_of_fields() %}
{% set own_ids = contact_dedupe.own_ids() | list %}
{% set per_contact = contact_dedupe.levels() | reject('in', per_slot) | list + own_ids %}

with pairs as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__4e_candidates') }}
),

-- Given all the profiles, DuckDB would scan those, not the pairs, and a short table on one core.
{% for side in ['a', 'b'] %}
    profiles_{{ side }} as (
        select profiles.* from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }} as profiles
        where profiles.contact_key in (select pairs.key_{{ side }} from pairs)
        {{ 'and profiles.slot = 0' if not has_several_slots }}
    ),
{% endfor %}

{% if not has_several_slots %}
    phones as {{ contact_dedupe.not_materialized() }} (
        select * from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }}
    ),

    pairs_with_further_phones as (
        {% for key in ['key_a', 'key_b'] %}
            select pairs.* from pairs
            where pairs.{{ key }} in (
                select phones.contact_key from phones
                where phones.slot = 1
            )
            {{ 'union distinct' if not loop.last }}
        {% endfor %}
    ),

    phone_comparisons as (
        select
            pairs.key_a,
            pairs.key_b,
            {{ contact_dedupe.compare_phones() }} as phone
        from pairs_with_further_phones as pairs
        inner join phones as a on pairs.key_a = a.contact_key
        inner join phones as b on pairs.key_b = b.contact_key
    ),

    best_phones as (
        select
            key_a,
            key_b,
            {{ contact_dedupe.best_level('phone') }} as phone
        from phone_comparisons
        group by key_a, key_b
    ),
{% endif %}

slot_comparisons as (
    select
        pairs.key_a,
        pairs.key_b,
        a.tenant_key,
        {{ contact_dedupe.compare_first_names() }} as first_name,
        {{ contact_dedupe.compare_middle_names() }} as middle_name,
        {{ contact_dedupe.compare_last_names() }} as last_name,
        {{ contact_dedupe.compare_suffixes() }} as suffix,
        {{ contact_dedupe.compare_emails() }} as email,
        {% if has_several_slots %}
            {{ contact_dedupe.compare_phones() }} as phone,
        {% else %}
            coalesce(best_phones.phone, {{ contact_dedupe.compare_phones() }}) as phone,
        {% endif %}
        {{ contact_dedupe.compare_birth_dates() }} as birth_date,
        {{ contact_dedupe.compare_addresses() }} as address,
        {{ contact_dedupe.compare_areas() }} as area,
        {{ contact_dedupe.compare_genders() }} as gender,
        {{ contact_dedupe.compare_organizations() }} as organization,
        {{ contact_dedupe.compare_nationalities() }} as nationality,
        {{ contact_dedupe.compare_national_ids() }} as national_id,
        {{ contact_dedupe.compare_spellings('first_name') }} as first_name_spelling,
        {{ contact_dedupe.compare_spellings('last_name') }} as last_name_spelling,
        {{ contact_dedupe.compare_names_in_usernames() }} as name_in_username,
        {{ contact_dedupe.compare_birth_years() }} as birth_year,
        {{ contact_dedupe.compare_area_codes() }} as area_code,
        {{ contact_dedupe.compare_own_ids() }} as own_id,
        {{ contact_dedupe.compare_mailboxes() }} as mailbox,
        {{ contact_dedupe.compare_inherited_names() }} as inherited_name,
        {% for column in own_ids %}
            case when a.{{ column }} = b.{{ column }} then 'exact' when a.{{ column }} <> b.{{ column }} then 'different' end
                as {{ column }},
        {% endfor %}
        {% for field in contact_dedupe.counted_fields() %}
            least(
                coalesce(a.{{ field }}_rarity_tenths, 0), coalesce(b.{{ field }}_rarity_tenths, 0)
            ) as {{ field }}_rarity_tenths,
        {% endfor %}
        a.is_common_name,
        coalesce({{ contact_dedupe.is_first_of_january('a.birth_date') }}, false)
            as is_first_of_january,
        coalesce(
            a.email, a.phone, a.street, a.national_id, b.email, b.phone, b.street, b.national_id,
            {{ contact_dedupe.unless_yearless('a.birth_date') }},
            {{ contact_dedupe.unless_yearless('b.birth_date') }}
        ) is null as is_bare
    from pairs
    -- Every pair has its profiles. Left joins only keep the planner to this order.
    left join profiles_a as a on pairs.key_a = a.contact_key
    left join profiles_b as b on pairs.key_b = b.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__1e_nicknames') }} as nicknames
        on a.latin_first_name = nicknames.name_a and b.latin_first_name = nicknames.name_b
    {% if not has_several_slots %}
        left join best_phones on pairs.key_a = best_phones.key_a and pairs.key_b = best_phones.key_b
    {% endif %}
    {{ contact_dedupe.compute_once() }}
),

-- Where a contact has several emails, phones or addresses, the best agreement counts.
best_slots as (
    {% if has_several_slots %}
        select
            key_a,
            key_b,
            tenant_key,
            {% for field in per_contact %}
                {{ field }},
            {% endfor %}
            {% for field in per_slot %}
                {{ contact_dedupe.best_level(field) }} as {{ field }},
            {% endfor %}
            {% for field in contact_dedupe.counted_fields() %}
                min({{ field }}_rarity_tenths) as {{ field }}_rarity_tenths,
            {% endfor %}
            {{ dbt.bool_or('is_common_name') }} as is_common_name,
            {{ dbt.bool_or('is_first_of_january') }} as is_first_of_january,
            not {{ dbt.bool_or('not is_bare') }} as is_bare
        from slot_comparisons
        group by key_a, key_b, tenant_key, {{ per_contact | join(', ') }}
    {% else %}
        select * from slot_comparisons
    {% endif %}
)

select
    key_a,
    key_b,
    tenant_key,
    {% for field, levels in contact_dedupe.levels().items() %}
        {% set level = 'case when ' ~ conditions[field] ~ ' then ' ~ field ~ ' end'
            if field in conditions else field %}
        {{ contact_dedupe.as_one_of(level, ['missing'] + levels) }} as {{ field }},  -- noqa: AL09
    {% endfor %}
    {% for field in contact_dedupe.counted_fields() %}
        {{ field }}_rarity_tenths,
    {% endfor %}
    {% for column in own_ids %}
        {{ column }},
    {% endfor %}
    is_common_name,
    is_first_of_january,
    is_bare
from best_slots
