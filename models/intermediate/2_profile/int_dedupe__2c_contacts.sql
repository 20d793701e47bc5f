{{ config(indexes=contact_dedupe.indexes_on('contact_key')) }}

{# A survivor takes over the values that could veto a merge from the records that it absorbed. #}
{% set inherited_fields = contact_dedupe.clashing_fields() %}

with staged as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

people as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1a_people') }}
),

emails as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1b_emails') }}
),

phones as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1c_phones') }}
),

addresses as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }}
),

past_merges as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2a_past_merges') }}
),

merge_log as (
    select * from {{ ref('contact_dedupe', 'merge_log') }}
),

flags as (
    {% if contact_dedupe.lists_in_use() %}
        select * from {{ ref('contact_dedupe', 'int_dedupe__2b_flags') }}
    {% else %}
        select
            0 as contact_key,
            false as is_donor,
            false as is_never_merged,
            {{ contact_dedupe.as_text('null') }} as opt_outs
    {% endif %}
),

tenants as (
    select
        tenant_id,
        cast(row_number() over (order by tenant_id) as integer) as tenant_key
    from (select distinct coalesce(staged.tenant_id, '') as tenant_id from staged) as tenant_ids
),

absorbed_values as (
    select
        past_merges.survivor_contact_id,
        {% for field in inherited_fields %}
            {{ contact_dedupe.in_byte_order('merge_log.duplicate_' ~ field) }} as {{ field }},
        {% endfor %}
        past_merges.contact_id
    from past_merges
    inner join merge_log on past_merges.contact_id = merge_log.duplicate_contact_id
    union all
    select
        past_merges.survivor_contact_id,
        {% for field in inherited_fields %}
            people.{{ field }},
        {% endfor %}
        past_merges.contact_id
    from past_merges
    inner join staged on past_merges.contact_id = staged.contact_id
    inner join people on staged.contact_key = people.contact_key
),

-- max prefers a whole name to its initial, and a whole date to its year.
inherited as (
    select
        {% for field in inherited_fields %}
            max({{ field }}) as {{ field }},
        {% endfor %}
        survivor_contact_id
    from absorbed_values
    group by survivor_contact_id
),

living as (
    select
        staged.contact_key,
        staged.contact_id,
        staged.tenant_id,
        tenants.tenant_key,
        people.first_name,
        people.last_name,
        people.last_name_head,
        people.last_name_tail,
        people.is_joint_name,
        people.has_two_part_first_name,
        {% for field in inherited_fields %}
            {{ contact_dedupe.fuller_value(field, 'people', 'inherited') }} as {{ field }},
        {% endfor %}
        people.organization,
        people.nationality,
        people.invalid_birth_date,
        {{ contact_dedupe.has_remark('staged', contact_dedupe.word_lists()) }} as has_remark,
        {% for column in contact_dedupe.own_ids() %}
            {% set by_name = 'partition by tenants.tenant_key, staged.' ~ column ~ ' order by '
                ~ contact_dedupe.concat_ws(' ', ['people.first_name', 'people.last_name']) %}
            -- A number that many names hold is a stand-in for none. The two ranks count the names.
            case
                when dense_rank() over ({{ by_name }}) + dense_rank() over ({{ by_name }} desc) - 1
                    <= {{ contact_dedupe.setting('max_people_per_value') }}
                    then staged.{{ column }}
            end as {{ column }},
        {% endfor %}
        {{ contact_dedupe.identity_digest('people') }} as identity_digest
    from staged
    inner join people on staged.contact_key = people.contact_key
    inner join tenants on coalesce(staged.tenant_id, '') = tenants.tenant_id
    left join inherited on staged.contact_id = inherited.survivor_contact_id
    where
        not exists (
            select 1 from past_merges
            where past_merges.contact_id = staged.contact_id
        )
)

select
    living.contact_key,
    living.contact_id,
    living.tenant_id,
    living.tenant_key,
    living.first_name,
    living.last_name,
    living.last_name_head,
    living.last_name_tail,
    living.is_joint_name,
    living.has_two_part_first_name,
    {% for field in inherited_fields %}
        living.{{ field }},
    {% endfor %}
    living.organization,
    living.nationality,
    living.invalid_birth_date,
    {% for column in contact_dedupe.own_ids() %}
        living.{{ column }},
    {% endfor %}
    coalesce(flags.is_donor, false) as is_donor,
    coalesce(flags.is_never_merged, false) as is_never_merged,
    flags.opt_outs,
    living.has_remark,
    living.identity_digest
    || {{ contact_dedupe.objections_digest('living', 'flags.opt_outs') }}
    || {{ contact_dedupe.detail_digests('living', 'emails', 'phones', 'addresses') }} as fingerprint
from living
left join flags on living.contact_key = flags.contact_key
left join emails on living.contact_key = emails.contact_key and emails.position = 0
left join phones on living.contact_key = phones.contact_key and phones.position = 0
left join addresses on living.contact_key = addresses.contact_key and addresses.position = 0
