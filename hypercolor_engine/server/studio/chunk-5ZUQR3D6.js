import{$ as Xr,$a as de,A as Sr,Aa as no,B as Er,Ba as ys,C as _r,Ca as ro,D as rs,Da as oo,E as os,Ea as bs,F as Or,Fa as ao,G as Ar,Ga as co,H as as,Ha as lo,I as Pr,Ia as an,J as Tr,Ja as po,K as Cr,Ka as ho,L as Mr,La as mo,M as Rr,Ma as $s,N as Nr,Na as K,O as Ir,Oa as $e,P as Dr,Pa as H,Q as cs,Qa as xe,R as Lr,Ra as De,S as Kt,Sa as x,T as zr,Ta as Le,U as Br,Ua as He,V as ls,Va as dt,W as St,Wa as ht,Xa as Ht,Y as Fr,Ya as qt,Za as Gt,_ as jr,_a as Y,a as ts,aa as Ur,ab as Wt,b as is,ba as Jr,bb as xs,c as cr,ca as ps,cb as cn,d as lr,da as ds,db as uo,e as pr,ea as Kr,eb as fo,f as dr,fa as Hr,fb as go,g as hr,ga as qr,gb as vo,h as mr,hb as ws,i as ur,ia as hs,ib as yo,j as fr,ja as Ie,jb as bo,k as Xt,ka as Gr,kb as $o,l as gr,la as ms,lb as E,m as vr,ma as D,mb as w,n as ss,na as Wr,nb as _,o as pt,oa as Zr,ob as Ae,p as Ut,pa as Yr,pb as Pe,q as yr,qa as Qr,qb as W,r as le,ra as Vr,s as ns,sa as eo,sb as ks,t as br,ta as to,tb as Zt,u as $r,ua as us,v as xr,va as fs,w as Jt,wa as io,x as pe,xa as gs,y as wr,ya as vs,z as kr,za as so}from"./chunk-COSHVCK7.js";import{A as Ft,B as te,C as fe,D as es,E as ar,F as Ne,G as jt,a as p,b as $,c,d as J,e as ir,f as Me,g as m,h as Re,i as g,j as b,k as at,l as zt,m as Oe,n as ct,o as sr,p as nr,q as Bt,r as lt,s as rr,t as or,u as Vi,v as Z,w as v,x as ue,y as z,z as B}from"./chunk-OH2IXNTJ.js";var wo=Symbol.for(""),cc=s=>{if(s?.r===wo)return s?._$litStatic$},ko=s=>({_$litStatic$:s,r:wo});var xo=new Map,ln=s=>(i,...e)=>{let t=e.length,n,r,o=[],a=[],l,h=0,d=!1;for(;h<t;){for(l=i[h];h<t&&(r=e[h],(n=cc(r))!==void 0);)l+=n+i[++h],d=!0;h!==t&&a.push(r),o.push(l),h++}if(h===t&&o.push(i[t]),d){let u=o.join("$$lit$$");(i=xo.get(u))===void 0&&(o.raw=o,xo.set(u,i=o)),e=a}return s(i,...e)},So=ln(c),pp=ln(J),dp=ln(ir);var Eo=c`<span class="brand"><i></i><span>Hypercolor</span></span>`,_o=$`
  .brand { display: inline-flex; align-items: center; gap: 10px; font-size: 17px; font-weight: 650; letter-spacing: -0.02em; }
  .brand i {
    width: 24px; height: 24px; flex: none; border-radius: 50%;
    background: conic-gradient(#ff4fa3, #ffb340, #3ee6a0, #22d3ee, #8b6cff, #ff4fa3);
    mask: radial-gradient(circle, transparent 5.5px, #000 6.5px);
  }
`;function Oo(){let[,s="",...i]=location.hash.split("/");return{view:s,rest:i.join("/")}}function C(s){location.hash=`/${s}`}var O=[E,$`
    header input[type="search"] { width: 220px !important; }
    .columns { display: grid; gap: var(--hc-gap); align-items: start; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); }
    .columns > .stack { gap: var(--hc-gap); }
    .pair { display: grid; gap: 12px 16px; align-items: start; grid-template-columns: repeat(auto-fit, minmax(min(130px, 100%), 1fr)); }
    .item { display: flex; align-items: center; gap: 12px; min-width: 0; }
    .list > * { padding: 10px 0; }
    .list > * + * { border-top: 1px solid var(--hc-line); }
    .list > :first-child { padding-top: 0; }
    .list > :last-child { padding-bottom: 0; }
    .emblem { display: grid; place-items: center; flex: none; width: 40px; height: 40px; border-radius: 11px; background: color-mix(in srgb, currentColor 13%, transparent); }
    .accent { color: var(--hc-accent); }
    .name { display: block; font-weight: 600; }
    .detail { display: block; font-size: 12.5px; font-weight: 400; color: var(--hc-muted); overflow-wrap: anywhere; }
    button.entry { justify-content: flex-start; gap: 12px; min-width: 0; padding: 8px 10px; text-align: left; }
    button.bare, button.bare:hover { padding: 0; background: none; }
    button.bare:hover .name { color: var(--hc-accent); }
    button.icon.narrow { width: 30px; }
    .card > .empty { padding: 24px 8px; }
    .empty p { max-width: 420px; }
    .empty button:not(.primary) { color: var(--hc-text); }
    summary { display: flex; align-items: center; justify-content: space-between; padding: 4px 0; font-weight: 600; cursor: pointer; }
    summary::-webkit-details-marker { display: none; }
    summary::after { content: ""; width: 7px; height: 7px; margin-right: 15px; border: solid var(--hc-muted); border-width: 0 2px 2px 0; rotate: 45deg; }
    [open] > summary::after { rotate: 225deg; }
    details > .stack { padding-top: 10px; }
    @container studio (max-width: 720px) {
      header input[type="search"] { order: 1; width: 100% !important; }
    }
  `];function Ss(s,i){let e=s.currentTarget,t=Object.assign(document.createElement("textarea"),{value:i,readOnly:!0});t.style.cssText="position: fixed; top: 0; opacity: 0",e.after(t),t.select();let n=document.execCommand("copy");t.remove(),e.focus(),K(e,n?"Copied":new Error("The browser did not allow copying."))}var Es=s=>s??m;var ze=class extends Pe{constructor(){super(...arguments);this.type="text";this.placeholder="";this.eager=!1;this.suggestions={}}render(){let e=n=>this.enter(W(n)),t=Object.entries(this.suggestions);return c`
      ${this.renderLabel()}
      <input id="input" list=${Es(t.length?"suggestions":void 0)} type=${this.type} step="any" min=${Es(this.min)} max=${Es(this.max)}
        autocomplete="off" aria-label=${this.label||this.placeholder} placeholder=${this.placeholder}
        .value=${this.shown??""} ?disabled=${this.disabled}
        @input=${this.eager?e:void 0} @change=${this.eager?void 0:e} />
      <datalist id="suggestions">${t.map(([n,r])=>c`<option value=${n}>${r}</option>`)}</datalist>
      ${this.renderHint()}`}};p([g()],ze.prototype,"type",2),p([g()],ze.prototype,"placeholder",2),p([g({type:Boolean})],ze.prototype,"eager",2),p([g({type:Number})],ze.prototype,"min",2),p([g({type:Number})],ze.prototype,"max",2),p([g({attribute:!1})],ze.prototype,"suggestions",2),ze=p([v("hc-text")],ze);function Ao(s,...i){let e=i.filter(Boolean).join("&");return e?`${s}?${e}`:s}function _i({base:s,query:i,isFull:e},t=""){return Ao(`${s}/mcp${e?"/full":""}`,i,t)}function Oi({token:s}){return{Authorization:`Bearer ${s}`}}function Ai(s,i="mcpServers"){return JSON.stringify({[i]:{hypercolor:s}},null,2)}var pn=[{name:"Claude Desktop",file:"claude_desktop_config.json",note:"It needs the hypercolor command on the same computer, installed from this project's repository: the PyPI package of that name is unrelated. Give the command's full path if it is not found.",snippet:({base:s,query:i,isFull:e,token:t})=>Ai({command:"hypercolor",args:["mcp",...e?["--full"]:[],"--url",Ao(s,i)],env:{HYPERCOLOR_TOKEN:t}})},{name:"Claude Code",file:".mcp.json",snippet:s=>Ai({type:"http",url:_i(s),headers:Oi(s)})},{name:"Cursor",file:"~/.cursor/mcp.json",snippet:s=>Ai({url:_i(s),headers:Oi(s)})},{name:"VS Code",file:".vscode/mcp.json",snippet:s=>Ai({type:"http",url:_i(s),headers:Oi(s)},"servers")},{name:"Gemini CLI",file:"~/.gemini/settings.json",snippet:s=>Ai({httpUrl:_i(s,"schemas=compat"),headers:Oi(s)})},{name:"Codex",file:"~/.codex/config.toml",snippet:s=>["[mcp_servers.hypercolor]",`url = ${JSON.stringify(_i(s))}`,`http_headers = { Authorization = ${JSON.stringify(Oi(s).Authorization)} }`].join(`
`)}];var lc="YOUR_TOKEN",pc="\u2022".repeat(16),dc=["Put slow snow on the roof and embers on the tree.","Slower, and less blue.","Save that as Winter evening.","Why is the porch strip dark?"],qe=class extends x{constructor(){super(...arguments);this.client=pn[0];this.isFull=!0;this.showsToken=!1;this.pastedToken=""}render(){let{connection:e}=this.engine,t=this.engine.cached("mcp query",async()=>await e.mcpQuery?.()??"","start").value;if(t===void 0)return m;let n=e.standalone?".":"/api/hypercolor",r=new URL(n,location.href).href.replace(/\/$/,""),o=e.token??this.pastedToken,a=l=>this.client.snippet({base:r,query:t,isFull:this.isFull,token:o?l:lc});return c`
      <div class="page">
        <header class="row"><h1>Agents</h1></header>
        <p class="muted">Let an AI agent run the lights over MCP. It connects from your own computer, so nothing is opened to the internet.</p>
        <nav class="row wrap" aria-label="Clients">
          ${pn.map(l=>c`<button class="chip" aria-pressed=${l===this.client} @click=${()=>this.client=l}>${l.name}</button>`)}
        </nav>
        <section class="card stack">
          ${e.standalone?m:this.renderTokenField()}
          <p>Paste this into <code>${this.client.file}</code>. ${this.client.note}</p>
          <pre tabindex="0">${a(this.showsToken?o:pc)}</pre>
          <div class="row wrap">
            <button class="primary" @click=${l=>Ss(l,a(o))}>${w(ns)}${o?"Copy with token":"Copy"}</button>
            <button ?hidden=${!o} @click=${()=>this.showsToken=!this.showsToken}>
              ${w(this.showsToken?rs:os)}${this.showsToken?"Hide token":"Show token"}
            </button>
          </div>
          <p class="small muted" ?hidden=${!o}>Keep the token out of shared files: whoever has it can do all that you can.</p>
        </section>
        <section class="card">
          <hc-switch label="All tools" hint="Single lights, zones, layers, saving, previews and set-up. Without these, the agent gets the 17 core tools."
            .value=${this.isFull} .set=${l=>this.isFull=l}></hc-switch>
        </section>
        <section class="card stack">
          <h2>Then try asking</h2>
          <div class="row wrap">${dc.map(l=>c`<q class="notice muted">${l}</q>`)}</div>
        </section>
      </div>`}renderTokenField(){return c`
      <p>Create a long-lived access token under <a href="/profile/security" target="_blank">Profile, Security</a>. The agent gets that user's role.</p>
      <hc-text type="password" eager placeholder="Paste the token to fill it in" .value=${this.pastedToken} .set=${e=>this.pastedToken=e.trim()}></hc-text>`}};qe.styles=[O,$`.page > * { max-width: 860px; } pre { padding: 16px; color: #dcdcf0; background: var(--hc-night); border-radius: var(--hc-radius-small); }`],p([b()],qe.prototype,"client",2),p([b()],qe.prototype,"isFull",2),p([b()],qe.prototype,"showsToken",2),p([b()],qe.prototype,"pastedToken",2),qe=p([v("hc-agents-view")],qe);var hc=35,mc=500,Po=24,uc={bass:"Bass",mid:"Middle",treble:"Treble"},Yt=class extends x{constructor(){super(...arguments);this.isPolling=!1}get hasSource(){return this.lights.output.audio.kind!=="none"}updated(){!this.isPolling&&this.hasSource&&this.poll()}async poll(){for(this.isPolling=!0;this.isConnected&&this.hasSource;)this.reading=await this.engine.call("get_audio_meter").catch(()=>{}),await Ne(this.reading?.problem===null?hc:mc),await new Promise(requestAnimationFrame);this.reading=void 0,this.isPolling=!1}get message(){let{problem:e,levels:t}=this.reading??{};return this.hasSource?e?.endsWith("ask again")||!t?"Opening the source\u2026":e?e==="no signal"?"No signal":`No signal. ${z(e)}.`:t.overall?"":"Silence. Play something.":`Nothing is listening. ${this.engine.can("admin")?"Choose a source below.":"An administrator can choose a source."}`}render(){let{bands:e=Array(Po).fill(0),levels:t={},beat:n,beat_count:r}=this.reading??{},o=n?.bpm_estimate;return c`
      <div class="spectrum" role="img" aria-label="Spectrum">
        ${e.map((a,l)=>c`<i style="--level: ${a}; --hue: ${350-l*170/Po}"></i>`)}
      </div>
      <p class="message" role="status">${this.message}</p>
      <div class="row readings">
        ${Z(r,c`<span class="beat ${r?"hit":""}"></span>`)}
        <p class="tempo"><b>${o?Math.round(o):"\u2013"}</b> BPM</p>
        ${Object.entries(uc).map(([a,l])=>c`<div class="level grow small" role="meter" aria-label=${l} aria-valuemax="1" aria-valuenow=${t[a]??0}>
            ${l}<span><i style="scale: ${t[a]??0} 1"></i></span>
          </div>`)}
      </div>`}};Yt.styles=[E,$`
      :host { position: relative; padding: 20px; color: #b9b9cc; background: var(--hc-night); border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      .spectrum { display: flex; align-items: flex-end; gap: 0.7%; height: clamp(120px, 22dvh, 200px); }
      .spectrum i {
        --color: oklch(0.72 0.21 var(--hue));
        flex: 1; height: calc(4px + 97% * var(--level)); border-radius: 5px; transition: height 70ms linear;
        background: linear-gradient(var(--color), oklch(0.4 0.16 var(--hue)));
        box-shadow: 0 0 22px -4px var(--color);
      }
      .message { position: absolute; inset: 25% 20px auto; text-align: center; font-size: 15px; color: #fff; }
      .readings { gap: 14px; margin-top: 16px; }
      .tempo { min-width: 84px; white-space: nowrap; }
      b { font-size: 26px; font-weight: 650; font-variant-numeric: tabular-nums; color: #fff; }
      .beat { flex: none; width: 14px; height: 14px; border-radius: 50%; background: #fff3; }
      .hit { animation: hit 0.3s ease-out; }
      @keyframes hit { from { scale: 1.35; background: #ff5fa8; } }
      .level span { display: block; height: 4px; margin-top: 4px; overflow: hidden; border-radius: 2px; background: #fff2; }
      .level i { display: block; height: 100%; transform-origin: left; background: #fff; transition: scale 70ms linear; }
    `],p([b()],Yt.prototype,"reading",2),Yt=p([v("hc-audio-meter")],Yt);function U(s,i="accent"){return c`<span class="emblem ${i}">${w(s)}</span>`}function A(s,i){return c`<span class="grow"><span class="name truncate">${s}</span>${i?c`<span class="detail">${i}</span>`:m}</span>`}function we(s,i,e,t){return c`<div class="empty">${w(s)}<h2>${i}</h2><p>${e}</p>${t}</div>`}function ke(s,i,e){return c`<input type="search" aria-label=${s} placeholder=${s} .value=${i} @input=${t=>e(W(t))} />`}function R(s,i="warning"){return s?c`<p class="notice ${i}" role=${i==="error"?"alert":"status"}>${z(s)}</p>`:m}function N(s){return Array.isArray(s)?s.map(i=>({value:i,label:ue(i)})):Object.entries(s).map(([i,e])=>({value:i,label:e}))}function _s(s,i,e){let t=(n,r,o,a)=>c`<button class="icon narrow" title=${r} aria-label=${r} ?disabled=${a} @click=${()=>e(o)}>${w(n)}</button>`;return[t(vr,"Move up",-1,s===0),t(fr,"Move down",1,s===i-1)]}function G(s,i,e){return c`<hc-text label=${s} type="number" .value=${`${Number(i.toPrecision(10))}`} .set=${t=>t&&e(Number(t))}></hc-text>`}function Os(s){return i=>{i.key==="Enter"&&i.composedPath()[0]instanceof HTMLInputElement&&s()}}var Pi=class extends x{async limitFlashes(i){(i||await H(this,{heading:"Turn the flash limit off?",text:"Fast flashes can cause seizures in people with photosensitive epilepsy.",action:"Turn off",danger:!0}))&&await this.act("set_flash_limit",{enabled:i})}render(){let i=this.ask("get_input_settings");if(!i)return m;let e=(t,n,r,o)=>{let a=i.settings[t]??{},l=h=>d=>this.act(t,{...a,[h]:d===""?void 0:d});return c`
        <div class="stack">
          <hc-switch label=${n} hint=${r} .value=${a.enabled} .set=${l("enabled")}></hc-switch>
          ${a.enabled?[R(i.problems[t]),o(a,l)]:m}
        </div>`};return c`
      <div class="stack" style="gap: var(--hc-gap)">
        <section class="card">
          <hc-switch label="Flash limit" hint="Softens anything over three large flashes a second."
            .value=${i.settings.set_flash_limit?.enabled} .set=${t=>this.limitFlashes(t)}></hc-switch>
        </section>
        <section class="card stack">
          <h2>Other inputs</h2>
          <div class="list">
            ${e("set_screen_capture","Screen capture","Lets effects show the screen of the engine's machine, only while they light LEDs.",(t,n)=>this.renderScreen(t,n))}
            ${e("set_input_capture","Keyboard and mouse","Presses on the engine's machine set off interactive effects.",fc)}
            ${e("set_ddp_receiver","DDP receiver","Lets another program paint these lights through the DDP Input effect. Its port has no password.",gc)}
          </div>
        </section>
      </div>`}renderScreen(i,e){let t=this.ask("list_monitors",{},1e4)?.monitors??[];return c`
      <hc-select label="Monitor" .value=${i.monitor??""} .set=${e("monitor")} placeholder=${`${i.monitor} (unplugged)`}
        .options=${[{value:"",label:"The primary one"},...t.map(({name:n})=>n)]}></hc-select>
      <div class="pair">
        ${G("Captures a second",Number(i.fps),e("fps"))}
        ${G("Smoothing (seconds)",Number(i.smoothing_s),e("smoothing_s"))}
      </div>
      <hc-switch label="Leave out black bars" .value=${i.remove_bars} .set=${e("remove_bars")}></hc-switch>`}};Pi.styles=O,Pi=p([v("hc-other-inputs")],Pi);function fc(s,i){return c`
    <div class="pair">
      <hc-switch label="Keys" .value=${s.keyboard} .set=${i("keyboard")}></hc-switch>
      <hc-switch label="Clicks" .value=${s.mouse} .set=${i("mouse")}></hc-switch>
    </div>`}function gc(s,i){return c`
    <div class="pair" style="grid-template-columns: 1fr 1fr">
      <hc-text label="Listen on" .value=${s.host} .set=${e=>e&&i("host")(e)}></hc-text>
      ${G("UDP port",Number(s.port),i("port"))}
      <hc-text label="Only from" placeholder="Any address" .value=${s.sender??""} .set=${i("sender")}></hc-text>
      ${G("Dark after (seconds)",Number(s.timeout_s),i("timeout_s"))}
    </div>`}var Et=class extends Pe{constructor(){super(...arguments);this.options=[];this.placeholder="Choose\u2026"}render(){let e=this.options.map(n=>typeof n=="string"?{value:n,label:n}:n),t=e.some(({value:n})=>n===this.shown);return c`
      ${this.renderLabel()}
      <div class="box">
        <select id="input" aria-label=${this.label||this.title} ?disabled=${this.disabled}
          @change=${n=>this.enter(W(n))}>
          ${t?m:c`<option disabled .selected=${Ae(!0)}>${this.placeholder}</option>`}
          ${e.map(({value:n,label:r})=>c`<option value=${n} .selected=${Ae(n===this.shown)}>${r}</option>`)}
        </select>
        ${w(Ut)}
      </div>
      ${this.renderHint()}`}};Et.styles=[Pe.styles,$`
      .box { position: relative; }
      .box select { appearance: none; padding-right: 34px; text-overflow: ellipsis; cursor: pointer; }
      svg { position: absolute; top: calc(50% - 10px); right: 9px; color: var(--hc-muted); pointer-events: none; }
    `],p([g({attribute:!1})],Et.prototype,"options",2),p([g()],Et.prototype,"placeholder",2),Et=p([v("hc-select")],Et);var vc=/password|token|secret|key$/,mt=class extends Re{constructor(){super(...arguments);this.schema={};this.value={}}change(e,t){let n=Object.entries({...this.value,[e]:t});return this.value=Object.fromEntries(n.filter(([,r])=>r!==void 0)),this.set?.(this.value)}render(){return Object.entries(this.schema.properties??{}).map(([e,t])=>this.renderField(e,t))}renderField(e,t){let n=this.value[e],r=ue(e),o=t.description??"",a=d=>this.change(e,d);if(t.properties)return c`<h3>${r}</h3>
        <hc-schema-form .schema=${t} .value=${n??{}} .set=${a}></hc-schema-form>`;if(t.type==="boolean")return c`<hc-switch label=${r} hint=${o} .value=${n??t.default} .set=${a}></hc-switch>`;if(t.enum){let d=t.enum.map(u=>({value:`${u}`,label:ue(`${u}`)}));return c`<hc-select label=${r} hint=${o} .options=${d} .value=${dn(n??t.default)}
        .set=${u=>a(t.enum?.find(f=>`${f}`===u))}></hc-select>`}let l=!this.schema.required?.includes(e),h=To(t)?"number":vc.test(e)?"password":"text";return c`<hc-text label=${r} hint=${o} type=${h} .min=${t.minimum} .max=${t.maximum}
      placeholder=${dn(t.default)||(l?"Optional":"")} .value=${dn(n)}
      .set=${d=>a(Co(d,t))}></hc-text>`}};mt.styles=[E,$`
      :host { display: flex; flex-direction: column; gap: 14px; }
      hc-schema-form { padding-left: 14px; border-left: 2px solid var(--hc-line); }
    `],p([g({attribute:!1})],mt.prototype,"schema",2),p([g({attribute:!1})],mt.prototype,"value",2),p([g({attribute:!1})],mt.prototype,"set",2),mt=p([v("hc-schema-form")],mt);function To(s){return s.type==="number"||s.type==="integer"}function dn(s){return s==null?"":typeof s!="object"?String(s):Array.isArray(s)&&s.every(e=>typeof e!="object")?s.join(", "):JSON.stringify(s)}function Co(s,i){let e=s.trim();if(e){if(i.type==="string")return e;if(To(i))return Number.isNaN(Number(e))?e:Number(e);if(i.type==="array"&&!e.startsWith("["))return e.split(",").map(t=>Co(t,i.items??{}));try{return JSON.parse(e)}catch{return e}}}var Ti=s=>({type:"string",description:s}),Mo={...Ti("What the player is called there"),default:"Hypercolor"},Ro={title:"Nothing",about:"Audio effects show a calm look",icon:ho,kinds:["none"]},yc=[{title:"Music Assistant",about:"Join a speaker group, in step with it",icon:Hr,kinds:["sendspin"],form:{properties:{name:Mo,host:Ti("Only if Music Assistant cannot find the player"),port:{type:"integer",default:8927}}}},{title:"Snapcast",about:"Join a speaker group as a client",icon:io,kinds:["snapcast"],form:{required:["host"],properties:{host:Ti("The Snapcast server"),port:{type:"integer",default:1704},name:Mo}}},{title:"Microphone or sound card",about:"An input, or what the engine's machine plays",icon:Ur,kinds:["pulse","device"]},{title:"Stream",about:"Internet radio, or a camera's sound",icon:Yr,kinds:["url"],form:{required:["url"],properties:{url:Ti("An HTTP, RTSP or RTMP address")}}},{title:"File",about:"Played over and over",icon:Pr,kinds:["file"],form:{required:["path"],properties:{path:Ti("On the engine's machine")}}},Ro],Ge=class extends x{constructor(){super(...arguments);this.answers={};this.problem="";this.isTrying=!1}open(e){this.asking=e,this.answers={},this.problem=""}async choose(e){this.isTrying=!0,await this.engine.call("set_audio_source",e).then(()=>this.open(),t=>this.problem=t.message),this.isTrying=!1}render(){let{kind:e,name:t}=this.lights.output.audio,n=r=>{let o=r.kinds.includes(e);return c`
        <button class="entry quiet plain" aria-pressed=${o} @click=${()=>r===Ro?this.act("set_audio_source",{kind:"none"}):this.open(r)}>
          ${U(r.icon,o?"accent":"muted")}${A(r.title,o&&t!==r.title&&t||r.about)}
          ${o?c`<span class="accent">${w(pt)}</span>`:m}
        </button>`};return c`
      <section class="card stack"><h2>Source</h2><div class="sources">${yc.map(n)}</div></section>
      ${this.asking?this.renderDialog(this.asking):m}`}renderDialog({title:e,kinds:[t],form:n}){let r=()=>this.choose({kind:t,...this.answers});return c`
      <hc-dialog heading=${e} @close=${()=>this.open()}>
        <div class="stack" @keyup=${Os(r)}>
          ${t==="sendspin"?c`<p class="muted">The engine appears in Music Assistant as a player. Add it to the group of your speakers.</p>`:m}
          ${n?c`<hc-schema-form .schema=${n} .value=${this.answers} .set=${o=>this.answers=o}></hc-schema-form>`:this.renderInputs()}
          ${R(this.problem,"error")}
        </div>
        <button slot="actions" @click=${()=>this.open()}>Cancel</button>
        <button slot="actions" class="primary" ?hidden=${!n} ?disabled=${this.isTrying} @click=${r}>${this.isTrying?"Trying\u2026":"Listen"}</button>
      </hc-dialog>`}renderInputs(){let e=this.ask("list_audio_inputs",{},5e3);return e?e.inputs.length?e.inputs.map(({kind:t,name:n,label:r})=>c`<button class="entry" ?disabled=${this.isTrying} @click=${()=>this.choose({kind:t,name:n})}>${A(r,t==="pulse"?"PulseAudio or PipeWire":"Sound card")}</button>`):[c`<p>The engine's machine has no audio input.</p>`,Object.values(e.problems).map(t=>R(t,"muted"))]:c`<p class="muted">Looking for inputs…</p>`}};Ge.styles=[O,$`.sources { display: grid; grid-template-columns: minmax(0, 1fr); margin: 0 -10px -8px; }`],p([b()],Ge.prototype,"asking",2),p([b()],Ge.prototype,"answers",2),p([b()],Ge.prototype,"problem",2),p([b()],Ge.prototype,"isTrying",2),Ge=p([v("hc-audio-source")],Ge);var bc=5e3,Ci=class extends x{render(){let{delay_s:i}=this.lights.output.audio;return c`
      <div class="page">
        <header class="row"><h1>Audio</h1></header>
        <hc-audio-meter></hc-audio-meter>
        <section class="card">
          <hc-slider label="Delay" hint="If your speakers are late, drag until the lights land on the beat."
            min="0" max=${bc} step="10" unit=" ms" .value=${Math.round(i*1e3)}
            .set=${e=>this.act("set_audio_delay",{delay_s:e/1e3})}></hc-slider>
        </section>
        ${this.engine.can("admin")?c`<div class="columns"><hc-audio-source></hc-audio-source><hc-other-inputs></hc-other-inputs></div>`:m}
      </div>`}};Ci.styles=O,Ci=p([v("hc-audio-view")],Ci);var No=(s,i,e)=>{let t=new Map;for(let n=i;n<=e;n++)t.set(s[n],n);return t},Q=Oe(class extends ct{constructor(s){if(super(s),s.type!==zt.CHILD)throw Error("repeat() can only be used in text expressions")}dt(s,i,e){let t;e===void 0?e=i:i!==void 0&&(t=i);let n=[],r=[],o=0;for(let a of s)n[o]=t?t(a,o):o,r[o]=e(a,o),o++;return{values:r,keys:n}}render(s,i,e){return this.dt(s,i,e).values}update(s,[i,e,t]){let n=or(s),{values:r,keys:o}=this.dt(i,e,t);if(!Array.isArray(n))return this.ut=o,r;let a=this.ut??=[],l=[],h,d,u=0,f=n.length-1,k=0,S=r.length-1;for(;u<=f&&k<=S;)if(n[u]===null)u++;else if(n[f]===null)f--;else if(a[u]===o[k])l[k]=lt(n[u],r[k]),u++,k++;else if(a[f]===o[S])l[S]=lt(n[f],r[S]),f--,S--;else if(a[u]===o[S])l[S]=lt(n[u],r[S]),Bt(s,l[S+1],n[u]),u++,S--;else if(a[f]===o[k])l[k]=lt(n[f],r[k]),Bt(s,n[u],n[f]),f--,k++;else if(h===void 0&&(h=No(o,k,S),d=No(a,u,f)),h.has(a[u]))if(h.has(a[f])){let M=d.get(o[k]),ne=M!==void 0?n[M]:null;if(ne===null){let q=Bt(s,n[u]);lt(q,r[k]),l[k]=q}else l[k]=lt(ne,r[k]),Bt(s,n[u],ne),n[M]=null;k++}else Vi(n[f]),f--;else Vi(n[u]),u++;for(;k<=S;){let M=Bt(s,l[S+1]);lt(M,r[k]),l[k++]=M}for(;u<=f;){let M=n[u++];M!==null&&Vi(M)}return this.ut=o,rr(s,l),Me}});var hn={network:{title:"On the network",icon:St},bridge:{title:"Through Home Assistant",icon:Dr},serial:{title:"On a serial port",icon:an},usb:{title:"On USB",icon:an},virtual:{title:"Without hardware",icon:Cr}};function mn(s){return s.query("list_drivers",{},"start").value?.drivers??[]}function We(s,i){return mn(s).find(e=>e.id===i)}function Mi(s,i){return hn[We(s,i)?.transport??""]?.icon??St}function un(s){return String(s.host??s.path??s.entity_id??s.usb_id??"")}var fn=60,Ze=class extends Re{constructor(){super(...arguments);this.instructions="";this.leftS=fn}firstUpdated(){this.pair()}async pair(){let e=Date.now()+fn*1e3,t=()=>{this.leftS=Math.max(Math.ceil((e-Date.now())/1e3),0)},n=setInterval(t,250);for(t();this.isConnected&&this.leftS;await Ne(1e3))try{await this.attempt();break}catch(r){if(r.details.kind==="pairing")continue;this.failed(r);break}clearInterval(n)}render(){return c`
      <div class="empty">
        <div class="ring" role="timer" style="--left: ${this.leftS/fn}turn">${this.leftS}</div>
        <h2>${this.instructions}</h2>
        ${this.leftS?c`<p>Pairing finishes by itself.</p>`:c`<p>The time is up.</p><button class="primary" @click=${this.pair}>Try again</button>`}
      </div>`}};Ze.styles=[E,$`
      .empty { padding: 16px 0; }
      .ring {
        display: grid; place-items: center; width: 96px; height: 96px; border-radius: 50%;
        font-size: 28px; font-weight: 600; font-variant-numeric: tabular-nums; color: var(--hc-text);
        background: radial-gradient(closest-side, var(--hc-card) 85%, transparent 87%),
          conic-gradient(var(--hc-accent) var(--left), var(--hc-fill-strong) 0);
      }
    `],p([g()],Ze.prototype,"instructions",2),p([g({attribute:!1})],Ze.prototype,"attempt",2),p([g({attribute:!1})],Ze.prototype,"failed",2),p([b()],Ze.prototype,"leftS",2),Ze=p([v("hc-pairing")],Ze);var Io="wled",re=class extends x{constructor(){super(...arguments);this.search="";this.name="";this.config={};this.choices={};this.acceptsRisk=!1;this.step="form";this.problem="";this.close=()=>this.dispatchEvent(new Event("close"));this.add=async()=>{let{device:e}=await this.engine.call("add_device",{driver:this.driverId,config:this.config,name:this.name.trim()||void 0,accept_risk:this.acceptsRisk});K(this,`Added \u201C${e.name}\u201D.`),this.close()};this.look=async()=>{let e=We(this.engine,this.driverId)?.config.properties,{host:t=e?.host?.default,port:n}=this.config,{found:r,problems:o}=await this.engine.call("discover_devices",{driver:this.driverId,host:t,port:n});if(r.length)this.close();else throw new Error(Object.values(o).join(" ")||"Nothing new answers there.")};this.failed=({message:e,details:t})=>{this.step="form",this.problem="",t?.kind==="risk"?this.risk=String(t.risk):t?.kind!=="choice"?this.problem=e:this.choices={[String(t.setting)]:{enum:t.choices}}}}connectedCallback(){super.connectedCallback(),this.choose(this.found?.driver)}choose(e){this.driverId=e,this.config=this.found?.config??{},this.choices={},this.risk=void 0,this.acceptsRisk=!1,this.problem=this.search=""}run(e){this.step="waiting",e().catch(this.failed)}submit(e){e.pairing?this.step="pairing":this.run(this.add)}render(){let e=We(this.engine,this.driverId),t=`Add ${this.found?.name??e?.label??"a device"}`,n=e?this.step==="pairing"?c`<hc-pairing instructions=${e.pairing??""} .attempt=${this.add} .failed=${this.failed}></hc-pairing>`:this.renderForm(e):this.renderDrivers();return c`<hc-dialog heading=${t} ?wide=${!e} @close=${this.close}>${n}</hc-dialog>`}renderDrivers(){let e=mn(this.engine).filter(n=>Y(this.search,n.label,n.description)).sort((n,r)=>+(r.id===Io)-+(n.id===Io)),t=Object.entries(hn).map(([n,{title:r}])=>{let o=e.filter(l=>l.transport===n),a=o.map(l=>c`<button class="entry" @click=${()=>this.choose(l.id)}>${A(l.label,l.description)}</button>`);return o.length?c`<h3>${r}</h3><div class="grid">${a}</div>`:m});return c`
      <div class="stack drivers">
        ${ke("Search by brand or protocol",this.search,n=>this.search=n)}
        ${e.length?t:c`<p class="empty">No driver matches.</p>`}
      </div>`}renderForm(e){let{properties:t={},required:n=[]}=e.config,r=([f])=>f in this.choices||(this.found?this.found.needs:[...n,"host"]).includes(f),o=Object.entries({...t,...this.choices}),a=f=>c`
      <hc-schema-form .schema=${{required:n,properties:Object.fromEntries(f)}} .value=${this.config}
        .set=${k=>this.config=k}></hc-schema-form>`,l=o.filter(f=>!r(f)),h=this.step==="waiting",d=this.risk??e.risk,u=!h&&(this.acceptsRisk||!d);return c`
      <div class="stack" @keyup=${Os(()=>u&&this.submit(e))}>
        <p class="muted">${e.description}</p>
        ${R(this.found?.warning)}
        ${Object.keys(this.choices).map(f=>R(`It has more than one ${f}. Choose which to use.`,"accent"))}
        ${"entity_id"in t&&this.engine.connection.entities?this.renderBulbs():a(o.filter(r))}
        <hc-text label="Name" eager placeholder=${this.found?.name??"Optional"} .value=${this.name} .set=${f=>this.name=f}></hc-text>
        ${l.length?c`<details><summary>More settings</summary><div class="stack">${a(l)}</div></details>`:m}
        ${R(d)}
        ${d?c`<hc-switch label="I accept this risk" .value=${this.acceptsRisk} .set=${f=>this.acceptsRisk=f}></hc-switch>`:m}
        ${R(this.problem,"error")}
      </div>
      <button slot="actions" class="quiet" ?hidden=${!!this.found} @click=${()=>this.choose()}>Back</button>
      <button slot="actions" ?hidden=${!!this.found||!e.lists_at_host} ?disabled=${h} @click=${()=>this.run(this.look)}>Search this address</button>
      <button slot="actions" class="primary" ?disabled=${!u}
        @click=${()=>this.submit(e)}>${e.pairing?"Pair":"Add"}</button>`}renderBulbs(){let e=Object.values(this.lights.devices).map(({config:o})=>o.entity_id),t=Object.entries(Gt(this.engine)).filter(([o])=>o.startsWith("light.")&&!e.includes(o)),n=Object.fromEntries(t),r=o=>{this.config={entity_id:o},this.name=n[o]??""};return c`<hc-select label="Light" .options=${N(n)} .value=${this.config.entity_id} .set=${r}></hc-select>`}};re.styles=[O,$`
      :host { display: contents; }
      .drivers { height: 72dvh; }
      .grid { --column: 260px; gap: 8px; }
      button.entry { align-items: flex-start; padding: 10px 14px; }
    `],p([g({attribute:!1})],re.prototype,"found",2),p([b()],re.prototype,"search",2),p([b()],re.prototype,"driverId",2),p([b()],re.prototype,"name",2),p([b()],re.prototype,"config",2),p([b()],re.prototype,"choices",2),p([b()],re.prototype,"risk",2),p([b()],re.prototype,"acceptsRisk",2),p([b()],re.prototype,"step",2),p([b()],re.prototype,"problem",2),re=p([v("hc-add-device")],re);var gn=5e3;function Do(...s){let i={};for(let e of s.flatMap(t=>t?.devices??[]))i[e.id]={...i[e.id],...e};return i}function As({health:s,light:i,remedy:e},t={}){let r=[...new Set([s.problem,s.advice,...t.warnings??[]])].filter(o=>o!==null).map(o=>`${z(o)}.`);switch(s.state){case"released":return{tone:"muted",summary:t.holder?`Released to ${t.holder}`:"Released",notes:["Hypercolor sends it nothing until you take it back."]};case"connecting":return{tone:"muted",summary:"Connecting\u2026",notes:r};case"contested":return{tone:"warning",summary:"Showing something else",notes:r};case"unreachable":{let o=t.last_seen_s,a=typeof o=="number"?`, last seen ${Ft(o)} ago`:"";return{tone:"error",summary:e==="pair"?"Needs pairing":`Not reachable${a}`,notes:r}}default:return r.length?{tone:"warning",summary:"Connected, with a warning",notes:r}:i.on?{tone:"success",summary:"Connected",notes:r}:{tone:"muted",summary:"Off",notes:r}}}function vn(s){return s?[...s].flatMap(i=>vn(s.replace(i,"")).map(e=>i+e)):[""]}function Lo(s,i){let e=s.settings,t=o=>a=>i({[o]:a}),n=c`<hc-slider label="Face frames a second" min="15" max="60" step="1" .value=${e.face_fps} .set=${t("face_fps")}></hc-slider>`;if(s.display)return c`<section class="card stack"><h2>Faces</h2>${n}</section>`;let r=["Red","Green","Blue"].map((o,a)=>c`
      <hc-slider label=${o} style="--hc-accent: ${["#ef4444","#22c55e","#3b82f6"][a]}" .value=${e.white_balance[a]}
        .set=${l=>i({white_balance:e.white_balance.with(a,l)})}></hc-slider>`);return c`
    <section class="card stack">
      <h2>Colour</h2>
      <hc-slider label="Trim" hint="Dims a device that outshines the others." min="1" max="100" step="1" unit="%" .value=${e.trim} .set=${t("trim")}></hc-slider>
      <hc-slider label="Gamma" hint="Raise it if colours look washed out." min="1" max="3" step="0.05" .value=${e.gamma} .set=${t("gamma")}></hc-slider>
      <h3>White balance</h3>
      ${r}
    </section>
    <section class="card stack">
      <h2>Wiring and power</h2>
      <hc-switch label="Reversed" hint="Its LEDs run the other way." .value=${e.reversed} .set=${t("reversed")}></hc-switch>
      <hc-select label="Channel order" hint="Change it if red shows as green or blue." .value=${e.channel_order}
        .options=${[...vn("RGB"),...s.rgbw?vn("RGBW"):[]]} .set=${t("channel_order")}></hc-select>
      <div class="pair">
        <hc-text label="Power cap (A)" type="number" placeholder="None" .value=${`${e.max_amps||""}`} .set=${o=>i({max_amps:Number(o)})}></hc-text>
        <hc-text label="One white LED (mA)" type="number" .value=${`${e.led_milliamps}`} .set=${o=>i({led_milliamps:Number(o)})}></hc-text>
      </div>
      <hc-slider label="Most frames a second" min="1" max="60" step="1" .value=${e.max_fps} .set=${t("max_fps")}></hc-slider>
      <hc-switch label="Show faces" hint="Makes a matrix a display, for a clock or other face." .value=${e.as_display} .set=${t("as_display")}></hc-switch>
      ${e.as_display?n:m}
    </section>`}var Ye=class extends x{constructor(){super(...arguments);this.deviceId="";this.isPairing=!1;this.pair=async()=>{await this.engine.call("pair_device",{device:this.deviceId}),this.endPairing()};this.endPairing=e=>{this.isPairing=!1,e&&K(this,e)}}send(e,t){return this.act(e,{device:this.deviceId,...t})}async rename({name:e}){let t=await De(this,"device",e);t&&await this.send("update_device",{name:t})}async forget({name:e}){let t=`Remove \u201C${e}\u201D?`;await H(this,{heading:t,text:"Its place, its settings and its part in every scene are forgotten.",action:"Remove",danger:!0})&&await this.send("remove_device")&&C("devices")}async reconnect({config:e}){let t=Object.fromEntries(Object.keys(e).map(r=>[r,null])),n={device:this.deviceId,config:{...t,...this.draft}};try{await this.engine.call("update_device",n)}catch(r){let{risk:o}=r.details;if(!o)return K(this,r);let a={heading:"Accept this risk?",text:`${o}`,action:"Accept",danger:!0};if(!await H(this,a)||!await this.send("update_device",{...n,accept_risk:!0}))return}this.draft=void 0}render(){let e=this.lights.devices[this.deviceId];if(!e)return m;let t=We(this.engine,e.driver);return c`
      <div class="page">
        <header class="row">
          ${_(Xt,"All devices",()=>C("devices"))}
          <h1 class="truncate">${e.name}</h1>
          ${_(Ie,"Rename",()=>this.rename(e))}
        </header>
        <div class="columns">
          <div class="stack">
            ${this.renderHealth(e)}
            <section class="card stack">
              <h2>Connection</h2>
              <hc-schema-form .schema=${t?.config??{}} .value=${this.draft??e.config} .set=${n=>this.draft=n}></hc-schema-form>
              <div class="row">
                <button class=${this.draft?"primary":""} @click=${()=>this.draft&&this.reconnect(e)}>Apply</button>
                <span class="grow"></span>
                <button class="quiet danger" @click=${()=>this.forget(e)}>Remove device</button>
              </div>
            </section>
          </div>
          <div class="stack">${Lo(e,n=>this.send("update_device",{settings:n}))}</div>
        </div>
      </div>
      ${this.isPairing?c`<hc-dialog heading="Pair ${e.name}" @close=${()=>this.endPairing()}>
              <hc-pairing instructions=${t?.pairing??""} .attempt=${this.pair} .failed=${this.endPairing}></hc-pairing>
            </hc-dialog>`:m}`}renderHealth(e){let{tone:t,summary:n,notes:r}=As(e,this.facts),{released:o,remedy:a,light:l,led_count:h,firmware:d}=e,u=te(e.family,h&&B(h,"LED"),d&&`firmware ${d}`);return c`
      <section class="card stack">
        <div class="item">
          ${U(Mi(this.engine,e.driver),t)}${A(n,u)}
          <hc-switch title="On" .value=${l.on} ?disabled=${o} .set=${f=>this.send("set_light",{on:f})}></hc-switch>
        </div>
        ${r.length?c`<p class="notice ${t}">${r.join(" ")}</p>`:m}
        <hc-slider label="Brightness" min="0" max="100" step="1" unit="%" .value=${l.brightness} ?disabled=${o}
          .set=${f=>this.send("set_light",{brightness:f})}></hc-slider>
        <div class="row wrap">
          <button class="primary" ?hidden=${a!=="pair"} @click=${()=>this.isPairing=!0}>Pair again</button>
          <button class="primary" ?hidden=${a!=="replace"} @click=${()=>this.send("update_device",{replaced:!0})}>Accept the new hardware</button>
          <button ?disabled=${!e.available} @click=${()=>this.send("identify_device")}>${w(Jt)}Identify</button>
          <button class=${o?"primary":""} title="A released device is left to its own firmware or another program"
            @click=${()=>this.send("update_device",{released:!o})}>${o?"Take back":"Release"}</button>
        </div>
      </section>`}};Ye.styles=O,p([g()],Ye.prototype,"deviceId",2),p([g({attribute:!1})],Ye.prototype,"facts",2),p([b()],Ye.prototype,"draft",2),p([b()],Ye.prototype,"isPairing",2),Ye=p([v("hc-device-page")],Ye);function $c({status:s}){return s.tone==="error"||s.tone==="warning"}var Te=class extends x{constructor(){super(...arguments);this.path="";this.search="";this.showsOnlyTrouble=!1;this.scanProblems=[]}async scan(){this.busyWith="scan";let e=await this.act("discover_devices");this.busyWith=void 0,this.scanProblems=Object.entries(e?.problems??{}).map(([t,n])=>`${We(this.engine,t)?.label??t}: ${n}`),e&&!e.found.length&&K(this,"Nothing new was found.")}needsAnswers(e){let t=We(this.engine,e.driver);return!!(e.needs.length||e.warning||!t||t.pairing||t.risk)}async adopt(...e){this.busyWith="adopt";for(let t of e)this.needsAnswers(t)?this.adopting=t:await this.act("add_device",{driver:t.driver,config:t.config});this.busyWith=void 0}closeDialog(){this.adopting=void 0,C("devices")}render(){let e=Object.entries(this.lights.devices),t=e.some(([,a])=>a.released),n=Do(this.ask("get_devices",{},gn),t?this.ask("list_holders",{},gn):void 0);if(this.path in this.lights.devices){let a=c`<hc-device-page deviceId=${this.path} .facts=${n[this.path]}></hc-device-page>`;return Z(this.path,a)}let r=e.map(([a,l])=>({...l,id:a,status:As(l,n[a])})),o=this.busyWith==="scan";return c`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Devices</h1>
          <button ?disabled=${o} @click=${this.scan}>${w(Zr)}${o?"Scanning\u2026":"Scan"}</button>
          <button class="primary" aria-label="Add a device" @click=${()=>C("devices/add")}>${w(D)}Add</button>
        </header>
        ${this.scanProblems.map(a=>R(a))}
        ${this.renderFound()}
        ${r.length?this.renderDevices(r.sort(fe)):this.renderEmpty()}
      </div>
      ${this.adopting||this.path==="add"?c`<hc-add-device .found=${this.adopting} @close=${this.closeDialog}></hc-add-device>`:m}`}renderEmpty(){return we(St,"No devices yet","Scan for lights on your network and on USB, or add one by its address. Nothing changes on a device until you add it.",c`<button @click=${()=>this.act("add_demo_room")}>Try the demo room</button>`)}renderFound(){let e=Object.values(this.lights.found).sort(fe);if(!e.length)return m;let t=e.filter(r=>!this.needsAnswers(r)),n=this.busyWith==="adopt";return c`
      <section class="card stack found" aria-label="Found">
        <div class="row">
          <h2 class="grow">Found ${B(e.length,"new device")}</h2>
          <button class="primary" ?hidden=${t.length<2} ?disabled=${n} @click=${()=>this.adopt(...t)}>
            ${t.length<e.length?`Add the ${t.length} that are ready`:"Add all"}
          </button>
        </div>
        <div class="grid">
          ${e.map(r=>c`
              <div class="item">
                ${U(Mi(this.engine,r.driver))}${A(r.name,te(r.family,un(r.config)))}
                <button aria-label="Add ${r.name}" ?disabled=${n} @click=${()=>this.adopt(r)}>${this.needsAnswers(r)?"Set up":"Add"}</button>
              </div>`)}
        </div>
      </section>`}renderDevices(e){let t=e.filter($c),n=(this.showsOnlyTrouble&&t.length?t:e).filter(o=>Y(this.search,o.name,o.family,un(o.config),o.status.summary)),r=e.reduce((o,a)=>o+a.led_count,0);return c`
      <header class="row wrap">
        <p class="muted grow">${te(B(e.length,"device"),B(r,"LED"))}</p>
        <button class="chip error" ?hidden=${!t.length} aria-pressed=${this.showsOnlyTrouble}
          @click=${()=>this.showsOnlyTrouble=!this.showsOnlyTrouble}>${t.length} with a problem</button>
        ${ke("Search devices",this.search,o=>this.search=o)}
      </header>
      ${n.length?m:c`<p class="empty">No device matches.</p>`}
      <div class="grid devices">${Q(n,({id:o})=>o,o=>this.renderDevice(o))}</div>`}renderDevice({id:e,name:t,status:n,...r}){let o=te(r.family,r.led_count&&B(r.led_count,"LED")),a=c`<span class="detail truncate">${o}</span><span class=${n.tone}>${n.summary}</span>`;return c`
      <article class="card row" aria-label=${t}>
        <button class="entry bare grow" @click=${()=>C(`devices/${e}`)}>
          ${U(Mi(this.engine,r.driver),n.tone==="success"?"accent":n.tone)}${A(t,a)}
        </button>
        <button class="icon" title="Identify" aria-label="Identify" ?hidden=${!r.available}
          @click=${()=>this.act("identify_device",{device:e})}>${w(Jt)}</button>
        <hc-switch title="On" .value=${r.light.on} ?hidden=${r.released} .set=${l=>this.act("set_light",{device:e,on:l})}></hc-switch>
      </article>`}};Te.styles=[O,$`
      .found { border-color: var(--hc-accent); }
      .found .grid { gap: 8px; }
      .found .item { padding: 8px; border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      .devices { --column: 320px; gap: 12px; }
      article.card { padding: 12px 14px; }
    `],p([g()],Te.prototype,"path",2),p([b()],Te.prototype,"search",2),p([b()],Te.prototype,"showsOnlyTrouble",2),p([b()],Te.prototype,"adopting",2),p([b()],Te.prototype,"busyWith",2),p([b()],Te.prototype,"scanProblems",2),Te=p([v("hc-devices-view")],Te);var xc=2e3,zo=8,wc={render_loop:"Drawing",frame_liveness:"Frames",led_freshness:"Sending",registry:"Devices",output_queues:"Connections",display_output_encoder:"Displays",config_manager:"Storage",source_health:"Inputs",renderer_memory:"Memory",ddp_receiver:"DDP receiver"},kc=["daemon_running","registry","recent_output_sources","usb_actor_display_lane"],Sc={devices:"Devices",input:"Audio"},Bo={pass:U(pt,"success"),warning:U(cr,"warning"),fail:U(is,"error")},Ri=class extends x{render(){let i=this.ask("get_report",{},xc);if(!i)return m;let e=r=>i.checks.filter(o=>o.status===r),t=[...e("fail"),...e("warning")],n=e("pass").filter(({name:r})=>!kc.includes(r));return c`
      <div class="page">
        <header class="row">
          <h1 class="grow">Diagnostics</h1>
          <button @click=${r=>Ss(r,JSON.stringify(i,null,2))}>${w(ns)}Copy report</button>
        </header>
        <section class="card list" aria-label="Problems">
          ${t.length?t.map(r=>this.renderCheck(r)):c`<div class="item">${Bo.pass}${A("All is well","Every check passes.")}</div>`}
        </section>
        ${this.renderFigures(i)}
        <div class="columns">
          <section class="card stack passed"><h2>Working</h2><div class="list">${n.map(r=>this.renderCheck(r))}</div></section>
          <section class="card stack">
            <h2>Versions</h2>
            <div class="list">${Object.entries(i.versions).map(([r,o])=>c`<div class="item"><span class="grow version">${r}</span><p class="muted">${o}</p></div>`)}</div>
            <p class="small muted">The report holds these, the checks and each device's health. It has no token, key or password, but a problem may name an address or a file.</p>
          </section>
        </div>
      </div>`}renderFigures({fps:i,paused:e,uptime_seconds:t}){let n=Object.values(this.lights.devices).filter(({released:o})=>!o),r=[[e?"Off":Math.round(i.delivered),`Frames a second, of at most ${i.target}`],[`${n.filter(({available:o})=>o).length} of ${n.length}`,"Devices connected"],[n.reduce((o,{led_count:a})=>o+a,0).toLocaleString(),"LEDs"],[Ft(t),"Since the engine started"]];return c`<div class="pair">${r.map(([o,a])=>c`<div class="card figure"><b>${o}</b><span class="detail">${a}</span></div>`)}</div>`}renderCheck({category:i,name:e,status:t,detail:n}){let r=t!=="pass"&&Sc[i],o=n.split(/; (?![^(]*\))/).map(h=>`${z(h)}.`),a=o.length-2*zo,l=[...o.slice(0,2*zo),a>0?"The report has the rest.":""].join(" ");return c`
      <div class="item">
        ${Bo[t]}${A(wc[e]??ue(e),l)}
        ${r?_(yr,`Open ${r}`,()=>C(r.toLowerCase())):m}
      </div>`}};Ri.styles=[O,$`
      b { font-size: 24px; font-weight: 650; font-variant-numeric: tabular-nums; }
      .pair { align-items: stretch; }
      [aria-label="Problems"] .detail { font-size: 14px; }
      .passed .emblem { width: 28px; height: 28px; border-radius: 50%; }
      .version { flex: 1 0 auto; }
    `],Ri=p([v("hc-diagnostics-view")],Ri);function yn({values:s}){return s.flatMap((i,e)=>/^\s*(#|$)/.test(i)?[]:e)}function bn(s){let i=[...s.values,s.color],e=[...yn(s),s.values.length].map((n,r,o)=>{let a=i.slice((o[r-1]??-1)+1,n).map(l=>l.trim());return[i[n],...a.filter(Boolean)].join("  ")}),t=s.controls.map(n=>Object.fromEntries(Object.entries(n).filter(([,r])=>r!==null)));return{values:e.slice(0,-1),color:e.at(-1),palette:s.palette,controls:t}}var Ps=[{name:"Drifting Clouds",description:"Lit clouds drift through a dark sky.",values:["zoom = 5 - 4 * scale","large = noise(u * zoom, v * zoom, t * 0.2)","small = noise(u * zoom * 2.5 + t * 0.3, v * zoom * 2.5)","cloud = 0.75 * large + 0.25 * small"],color:"palette(cloud, 0.3 + 0.7 * smoothstep(0.2, 0.6, cloud))",palette:"Galaxy",controls:[{id:"scale",default:.5,min:0,max:1}]},{name:"Rolling Waves",description:"Bands of colour roll across the room.",values:["crest = wave(x * waves - t * 0.4 + 0.2 * sin(y * 4))"],color:"cycle(x * 0.5 - t * 0.05, 0.15 + 0.85 * crest ** 2)",palette:"Sunset",controls:[{id:"waves",default:3,min:1,max:10}]},{name:"Bass Rings",description:"Rings spread from the middle and swell with the bass.",values:["ring = wave(radius * 4 - t * 0.5)","glow = 0.25 + 0.75 * bass"],color:"cycle(radius - t * 0.1, ring * glow)",palette:"Neon",controls:[]}];function Qe(s,i=1){return`#${s.slice(0,3).map(t=>Math.round(t/i*255)).map(t=>t.toString(16).padStart(2,"0")).join("")}`}function Fo(s){return[1,3,5].map(i=>Number.parseInt(s.slice(i,i+2),16)/255)}function Vt(s){return`linear-gradient(90deg in oklab, ${s.join()})`}var Qt=class extends Pe{constructor(){super(...arguments);this.wheel=!1}render(){return c`
      <div class="row">
        ${this.renderLabel()}
        <input id="input" type="color" aria-label=${this.label||this.title}
          .value=${Ae(this.shown??"#ffffff")} ?disabled=${this.disabled}
          @input=${e=>this.enter(W(e))} />
      </div>
      ${this.renderHint()}`}};Qt.styles=[Pe.styles,$`
      label { flex: 1; }
      input { appearance: none; flex: none; width: 52px; height: 32px; padding: 0; border: 0; border-radius: 9px; background: none; cursor: pointer; }
      input::-webkit-color-swatch-wrapper { padding: 0; }
      input::-webkit-color-swatch { border: 1px solid var(--hc-line); border-radius: 9px; }
      :host([wheel]) input { width: 34px; height: 34px; border-radius: 50%; background: radial-gradient(#fff, #fff0 65%), conic-gradient(red, #ff0, #0f0, #0ff, #00f, #f0f, red); }
      :host([wheel]) input::-webkit-color-swatch { opacity: 0; }
      :host([wheel]) input::-moz-color-swatch { opacity: 0; }
      input::-moz-color-swatch { border: 1px solid var(--hc-line); border-radius: 9px; }
    `],p([g({type:Boolean,reflect:!0})],Qt.prototype,"wheel",2),Qt=p([v("hc-color")],Qt);var _t=class extends Pe{constructor(){super(...arguments);this.palettes=[];this.isOpen=!1}async toggle(){this.isOpen=!this.isOpen,await this.updateComplete,this.scrollIntoView({block:"nearest",behavior:"smooth"})}render(){let e=this.palettes.find(({name:t})=>t===this.shown);return c`
      ${this.renderLabel()}
      <button id="input" aria-expanded=${this.isOpen} ?disabled=${this.disabled} @click=${this.toggle}>
        <span class="truncate">${this.shown}</span>${jo(e)}${w(Ut)}
      </button>
      ${this.isOpen?c`<div class="grid">${this.palettes.map(t=>this.renderChoice(t))}</div>`:m}`}renderChoice(e){return c`
      <button class="quiet" aria-pressed=${e.name===this.shown} @click=${()=>this.enter(e.name)}>
        ${jo(e)}<span class="truncate small">${e.name}</span>
      </button>`}};_t.styles=[Pe.styles,$`
      #input { padding: 0 9px 0 12px; font-weight: 400; gap: 10px; }
      #input svg { color: var(--hc-muted); }
      #input[aria-expanded="true"] svg { rotate: 180deg; }
      .swatch { flex: 1 0 30%; height: 16px; border-radius: 8px; }
      .grid { --column: 84px; gap: 2px; max-height: 236px; overflow: auto; }
      .grid button { flex-direction: column; align-items: stretch; gap: 3px; padding: 7px 6px 4px; font-weight: 400; }
      .grid .swatch { flex: none; }
    `],p([g({attribute:!1})],_t.prototype,"palettes",2),p([b()],_t.prototype,"isOpen",2),_t=p([v("hc-palette-picker")],_t);function jo(s){return c`<span class="swatch" style="background: ${s?Vt(s.colors):"none"}"></span>`}async function Be(s,i,e){try{let r=await s.engine.call(i,e);return K(s,`Saved \u201C${e.name}\u201D.`),r}catch(r){let o=r;if(o.code!==es||e.overwrite||!o.message.includes("overwrite")){K(s,o);return}}let t={heading:`Replace \u201C${e.name}\u201D?`,text:"That name is taken."};return await H(s,{...t,action:"Replace",danger:!0})?Be(s,i,{...e,overwrite:!0}):void 0}var Ec=/(#.*)|(\b(?:if|else|and|or|not)\b)|(\b[a-z]\w*(?=\())|(\b\d[\d.]*)|\w+|./gi,_c=["comment","word","call","number"],Ve=class extends Re{constructor(){super(...arguments);this.label="";this.value=""}render(){return c`
      <label for="input">${this.label}</label>
      <div class="box">
        <div class="copy" aria-hidden="true">${this.value.split(`
`).map((e,t)=>this.renderLine(e,t))}</div>
        <textarea id="input" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
          aria-invalid=${!!this.mistake} .value=${Ae(this.value)}
          @input=${e=>this.set?.(W(e))}></textarea>
      </div>
      ${this.mistake?c`<p class="small error" role="alert">${this.mistake.message}</p>`:m}`}renderLine(e,t){let n=this.mistake?.line===t?this.mistake:void 0,r=Math.min(n?.column??0,e.length)-1,o=[...e.matchAll(Ec)].map(a=>{let l=r>=a.index&&r<a.index+a[0].length,h=_c[a.slice(1).findIndex(Boolean)]??"";return c`<span class=${l?"wrong":h}>${a[0]}</span>`});return c`<div class=${n?"faulty":""}>${o}${e?m:c`<br />`}</div>`}};Ve.styles=[E,$`
      :host { display: flex; flex-direction: column; gap: 4px; }
      label { font-size: 13px; font-weight: 550; }
      .box { position: relative; border-radius: var(--hc-radius-small); background: var(--hc-fill); }
      .copy, #input { padding: 10px 12px; border: 0; font: 13.5px / 1.7 var(--hc-mono); white-space: pre-wrap; overflow-wrap: anywhere; }
      .copy { min-height: calc(var(--lines, 1) * 1.7em + 20px); }
      #input { position: absolute; inset: 0; height: 100%; overflow: hidden; resize: none; color: transparent; background: none; caret-color: var(--hc-text); }
      .comment { color: var(--hc-muted); }
      .word, .call { color: var(--hc-accent); }
      .number { color: var(--hc-success); }
      .faulty { margin: 0 -12px; padding: 0 12px; background: color-mix(in srgb, var(--hc-error) 12%, transparent); }
      .wrong { color: var(--hc-error); text-decoration: underline wavy; text-underline-offset: 3px; }
      @media (pointer: coarse) { .copy { font-size: 16px; } }
    `],p([g()],Ve.prototype,"label",2),p([g()],Ve.prototype,"value",2),p([g({attribute:!1})],Ve.prototype,"mistake",2),p([g({attribute:!1})],Ve.prototype,"set",2),Ve=p([v("hc-code")],Ve);var Oc={default:"Starts at",min:"From",max:"To"},ut=class extends Re{constructor(){super(...arguments);this.value=[]}add(e,t){let n=e;for(let r=2;this.value.some(o=>o.id===n);r++)n=e+r;this.set?.([...this.value,{id:n,...t}])}render(){return c`
      ${this.value.map((e,t)=>this.renderControl(e,t))}
      <div class="row">
        <button class="chip" @click=${()=>this.add("amount",{default:.5,min:0,max:1})}>${w(D)}Slider</button>
        <button class="chip" @click=${()=>this.add("tint",{color:"#ff8800"})}>${w(D)}Colour</button>
      </div>`}renderControl(e,t){let n=o=>this.set?.(this.value.with(t,{...e,...o})),r=Object.entries(Oc).map(([o,a])=>c`<hc-text class="grow" type="number" label=${a} .value=${`${e[o]??""}`}
        .set=${l=>n({[o]:l?Number(l):void 0})}></hc-text>`);return c`
      <div class="control row">
        <hc-text class="id" label="Control" eager .value=${e.id} .set=${o=>n({id:o})}></hc-text>
        ${e.color==null?r:c`<hc-text class="grow" label="Starts as" .value=${e.color} .set=${o=>n({color:o})}></hc-text>`}
        ${_(le,"Remove this control",()=>this.set?.(this.value.toSpliced(t,1)))}
      </div>
      ${this.mistake?.line===t?c`<p class="small error" role="alert">${this.mistake.message}</p>`:m}`}};ut.styles=[E,$`
      :host { display: flex; flex-direction: column; gap: 8px; }
      .control { align-items: end; gap: 6px; }
      .id { flex: 1.4; }
      .chip { padding-left: 8px; gap: 4px; }
    `],p([g({attribute:!1})],ut.prototype,"value",2),p([g({attribute:!1})],ut.prototype,"mistake",2),p([g({attribute:!1})],ut.prototype,"set",2),ut=p([v("hc-formula-controls")],ut);var Ac=200,Ts=class{constructor(i){this.host=i;this.load=0;this.wanted="";this.draw=jt(async([i,e])=>{if((this.url||this.error)&&await Ne(Ac),i===this.wanted){try{let t=await this.host.engine.call("preview_formula",e);[this.url,this.load,this.error]=[ks(t),t.cost/t.cost_limit,void 0]}catch(t){this.error=t}this.host.requestUpdate()}})}follow(i){let e=JSON.stringify([i,this.host.engine.session]);e!==this.wanted&&(this.wanted=e,this.draw([e,i]))}};var Ot=class extends x{constructor(){super(...arguments);this.preview=new Ts(this)}change(e){this.draft={...this.draft,formula:{...this.draft.formula,...e}},this.set(this.draft)}async save(e){let{formula:t,stored:n}=this.draft,r=t.name.trim(),o={...bn(this.draft.formula),name:r,description:t.description,overwrite:r===n?.name},a=await Be(this,"create_effect",o);a&&(this.set({formula:this.draft.formula,saved:t,stored:a.effect}),e&&await this.act("set_light",{effect:a.effect.id}))}async delete({id:e,name:t}){await xe(this,t)&&await this.act("delete_effect",{effect:e})&&this.set(void 0)}mistakes(){let{error:e}=this.preview;if(!e)return{};let{parameter:t="",column:n}=e.details,[r="",o=0]=t.split("."),a=z(e.message.replace(/^\w+: (column \d+ of `.*?`: )?/,"")),l=r==="values"?yn(this.draft.formula)[Number(o)]??0:Number(o);return{[["values","color","controls"].includes(r)?r:"other"]:{line:l,column:n,message:a}}}updated(){this.preview.follow(bn(this.draft.formula))}render(){let{formula:e,stored:t}=this.draft,n=this.mistakes(),{url:r,load:o,error:a}=this.preview,l=!e.name.trim();return c`
      <section class="card stack">
        <hc-text label="Name" eager .value=${e.name} .set=${h=>this.change({name:h})}></hc-text>
        <hc-text label="Description" eager .value=${e.description} .set=${h=>this.change({description:h})}></hc-text>
        <hc-code label="Values, one on each line" style="--lines: 5" .value=${e.values.join(`
`)} .mistake=${n.values}
          .set=${h=>this.change({values:h.split(`
`)})}></hc-code>
        <hc-code label="Colour of each LED" .value=${e.color} .mistake=${n.color}
          .set=${h=>this.change({color:h.replaceAll(`
`," ")})}></hc-code>
        <hc-formula-controls .value=${e.controls} .mistake=${n.controls}
          .set=${h=>this.change({controls:h})}></hc-formula-controls>
        ${this.renderReference()}
      </section>
      <aside class="card stack">
        <div class="preview ${a?"stale":""}">
          ${r?c`<img alt="The formula on the whole canvas" src=${r} /><img class="strip" alt="The formula on a strip" src=${r} />`:m}
        </div>
        <p class="small ${a?"error":"muted"}">${a?n.other?.message??"The picture waits for the mistake to be fixed.":`It takes ${Math.ceil(o*100)}% of the work that a formula may take.`}</p>
        <hc-palette-picker label="Palette" .palettes=${Ht(this.engine)??[]} .value=${e.palette} .set=${h=>this.change({palette:h})}></hc-palette-picker>
        <div class="row">
          <button class="grow" ?disabled=${l} @click=${()=>this.save(!0)}>Save and show</button>
          <button class="primary grow" ?disabled=${l} @click=${()=>this.save(!1)}>Save</button>
        </div>
        ${t?c`<button class="quiet danger" @click=${()=>this.delete(t)}>Delete</button>`:m}
      </aside>`}renderReference(){let{commands:e}=this.ask("list_commands",{},"start")??{},{values:t,color:n}=e?.find(({name:o})=>o==="preview_formula")?.input_schema.properties??{},r=[t,n].flatMap(o=>o?.description?.split(/; |(?<=\w)\. (?=[A-Z])|(?<=and|from|radians): /).slice(1)??[]);return c`
      <details>
        <summary>Names and functions</summary>
        ${r.map(o=>{let[,a,l]=/^(.*?): (.*)/.exec(o)??[];return c`<p class="small muted">${a?c`<code>${a}</code> ${l}`:o.replaceAll("`","")}</p>`})}
      </details>`}};Ot.styles=[E,$`
      :host { display: grid; grid-template-columns: minmax(0, 1fr) 380px; gap: var(--hc-gap); align-items: start; }
      aside { position: sticky; top: 24px; }
      .preview { display: grid; gap: 10px; align-content: start; min-height: 180px; padding-bottom: 10px; overflow: hidden; border-radius: 10px; background: var(--hc-night); }
      .stale img { opacity: 0.35; }
      img { width: 100%; aspect-ratio: 4 / 3; object-fit: cover; }
      .strip { height: 12px; aspect-ratio: auto; mask: radial-gradient(circle, #000 3.5px, transparent 4.5px) 0 0 / 12px 12px round; }
      summary { cursor: pointer; font-size: 13px; font-weight: 550; }
      details p { margin-top: 6px; }
      code { color: var(--hc-text); font-size: 12px; }
      @container studio (max-width: 940px) {
        :host { display: flex; flex-direction: column-reverse; align-items: stretch; }
        aside { position: static; }
        img { aspect-ratio: 5 / 2; }
        .preview { min-height: 0; }
      }
    `],p([g({attribute:!1})],Ot.prototype,"draft",2),p([g({attribute:!1})],Ot.prototype,"set",2),Ot=p([v("hc-formula-editor")],Ot);var Xo={formula:Ps[0],saved:Ps[0]},At=Xo,Ni=class extends x{constructor(){super(...arguments);this.openings=0;this.keep=e=>{At=e??Xo,this.requestUpdate()}}async open(e,t){let n={heading:`Discard the changes to \u201C${At.formula.name}\u201D?`,action:"Discard"};e&&(At.formula!==At.saved&&!await H(this,{...n,danger:!0})||(this.openings++,this.keep({formula:e,saved:e,stored:t})))}async openStored(e){let t=await this.act("get_effect",{effect:e.id});await this.open(t?.formula,e)}render(){let e=Le(this.engine)?.filter(({tags:t})=>t.includes("formula"))??[];return c`
      <div class="row wrap">
        ${e.length?c`<h3>Your own</h3>`:m}
        ${e.map(t=>c`<button class="chip" aria-pressed=${t.id===At.stored?.id} @click=${()=>this.openStored(t)}><span class="truncate">${t.name}</span></button>`)}
        <h3>Start from</h3>
        ${Ps.map(t=>c`<button class="chip" aria-pressed=${t===At.saved} @click=${()=>this.open(t)}>${t.name}</button>`)}
      </div>
      ${Z(this.openings,c`<hc-formula-editor .draft=${At} .set=${this.keep}></hc-formula-editor>`)}`}};Ni.styles=[E,$`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
      .row { gap: 6px; }
      h3 { margin-right: 4px; }
      button + h3 { margin-left: 14px; }
    `],Ni=p([v("hc-formulas")],Ni);var Pc="--hc-track: linear-gradient(90deg, red, #ff0, #0f0, #0ff, #00f, #f0f, red)",Fe=class extends x{constructor(){super(...arguments);this.values={};this.disabled=!1}render(){let e=this.effect?.controls.filter(({id:t})=>this.only?.includes(t)??!0);return Z(this.effect?.id,e?.map(t=>this.renderControl(t)))}pictures(){let{assets:e=[]}=this.ask("list_assets")??{};return e.filter(({kind:n})=>n!=="stream"&&n!=="camera").map(({id:n,name:r})=>({value:n,label:r}))}renderControl(e){let{id:t,name:n,kind:r}=e,{value:o}=this.values[t]??e.default,a=e.tooltip??"",l=d=>this.set?.(t,d),h=this.disabled;if(e.control_type==="asset"){let d=this.pictures();return c`<hc-select label=${n} title=${a} hint=${d.length?"":"Upload a picture under Media first."}
        .options=${[{value:"",label:"None"},...d]} .value=${o} .set=${l} ?disabled=${h}></hc-select>`}switch(r){case"number":case"hue":case"area":{let[d,u]=[e.min??0,e.max??100];return c`<hc-slider label=${n} title=${a} min=${d} max=${u} step=${e.step??(u-d)/100}
          style=${r==="hue"?Pc:""} .value=${o} .set=${l} ?disabled=${h}></hc-slider>`}case"boolean":return c`<hc-switch label=${n} title=${a} .value=${o} .set=${l} ?disabled=${h}></hc-switch>`;case"color":return c`<hc-color label=${n} title=${a} .value=${Qe(o)} .set=${l} ?disabled=${h}></hc-color>`;case"combobox":return t==="palette"&&!this.effect?.tags.includes("page")?c`<hc-palette-picker label=${n} .palettes=${Ht(this.engine)??[]} .value=${o} .set=${l} ?disabled=${h}></hc-palette-picker>`:c`<hc-select label=${n} title=${a} .options=${e.options} .value=${o} .set=${l} ?disabled=${h}></hc-select>`;case"rect":return Object.entries(o).map(([d,u])=>c`<hc-slider label="${n}: ${ue(d).toLowerCase()}" title=${a} .value=${u}
            .set=${f=>l({...o,[d]:f})} ?disabled=${h}></hc-slider>`);default:return c`<hc-text label=${n} hint=${a} .value=${o} .set=${l} ?disabled=${h}></hc-text>`}}};Fe.styles=[E,$`:host { display: flex; flex-direction: column; gap: 10px; }`],p([g({attribute:!1})],Fe.prototype,"effect",2),p([g({attribute:!1})],Fe.prototype,"values",2),p([g({attribute:!1})],Fe.prototype,"set",2),p([g({attribute:!1})],Fe.prototype,"only",2),p([g({type:Boolean})],Fe.prototype,"disabled",2),Fe=p([v("hc-controls")],Fe);var Di=.4,Ii=class extends x{async savePreset(){let i=await $e(this,{heading:"Save as a preset",text:"A preset keeps this effect with its controls as they are now.",field:{label:"Name"},action:"Save"});i&&await Be(this,"save_preset",{name:i})&&await this.play(i)}async deletePreset({id:i,name:e}){await xe(this,e)&&await this.act("delete_preset",{preset:i})}play(i){return this.act("set_light",{effect:i,transition_s:Di})}render(){let{effect:i,values:e}=Wt(this.engine);if(!i)return c`<p class="muted">${de(this.engine)&&"No effect is showing."}</p>`;let t=ht(this.engine)?.filter(({effect_id:r})=>r===i.id)??[],n=t.find(({name:r})=>r===this.lights.output.light.effect);return c`
      <div>
        <div class="row">
          <h2 class="grow">${n?.name??i.name}</h2>
          ${this.engine.can("admin")?this.renderStar(n??i):m}
        </div>
        <p class="muted small">${i.description}</p>
      </div>
      ${this.renderNeed(i)}
      <hc-controls .effect=${i} .values=${e} ?disabled=${!this.engine.can("control")}
        .set=${(r,o)=>this.act("set_light",{controls:{[r]:o}})}></hc-controls>
      ${this.engine.can("control")?this.renderPresets(i,t,n):m}`}renderStar({id:i}){let e=qt(this.engine)?.some(t=>t.id===i)??!1;return c`<button class="icon plain" title="Favourite" aria-label="Favourite" aria-pressed=${e}
      @click=${()=>this.act("set_favorite",{effect:i,favorite:!e})}>${w(e?gs:vs)}</button>`}renderNeed(i){return i.audio_reactive&&this.lights.output.audio.kind==="none"?c`<p class="notice small">It follows music, and no audio source is chosen.
        ${this.engine.can("admin")?c`<button class="link" @click=${()=>C("audio")}>Choose one</button>`:m}</p>`:i.category==="source"&&i.tags.includes("screen")&&de(this.engine)?.inputs.screen==="disabled"?c`<p class="notice small">It shows a monitor, and screen capture is off.</p>`:m}renderPresets(i,e,t){let n=this.engine.can("admin");return c`
      <h3>Presets</h3>
      <div class="row wrap">
        <button class="chip" aria-pressed=${this.lights.output.light.effect===i.name} @click=${()=>this.play(i.id)}>Default</button>
        ${e.map(r=>c`<button class="chip" aria-pressed=${r===t} @click=${()=>this.play(r.id)}><span class="truncate">${r.name}</span></button>
            ${n&&r===t&&!r.built_in?_(le,"Delete this preset",()=>this.deletePreset(r)):m}`)}
        ${n?c`<button class="chip quiet muted" @click=${this.savePreset}>${w(D)}Save preset</button>`:m}
      </div>`}};Ii.styles=[E,$`
      :host { display: flex; flex-direction: column; gap: 12px; }
      h2 { font-size: 18px; }
      button.icon { margin: -6px; }
      button.icon.plain[aria-pressed="true"] { color: #f5b301; background: none; }
      button.link { min-height: 0; padding: 0; background: none; color: var(--hc-accent); }
      .wrap { gap: 6px; }
      .chip.quiet { padding-left: 8px; gap: 4px; }
    `],Ii=p([v("hc-look")],Ii);var Uo=8,et=class extends x{constructor(){super(...arguments);this.isOpen=!1;this.isBusy=!1;this.outcomes=[]}open(e){[this.isOpen,this.outcomes]=[e,[]]}async take(){let e=[...this.chooser.files??[]];[this.chooser.value,this.outcomes,this.isBusy]=["",[],!0];for(let t of e){let n=await this.install(t).then(r=>({text:r,isError:!1}),({message:r})=>({text:r.includes(t.name)?r:`${t.name}: ${r}`,isError:!0}));this.outcomes=[...this.outcomes,n]}this.isBusy=!1}async install(e){if(e.size>Uo*2**20)throw new Error(`It is larger than ${Uo} MiB.`);let t=await this.engine.upload(e),n=async r=>{let o={filename:e.name,upload_id:t,overwrite:r},{effect:a}=await this.engine.call("install_page",o);return`Installed ${a.name}.`};try{return await n(!1)}catch(r){if(!(r instanceof ar&&r.details.exists))throw r;let o=`Replace \u201C${r.details.exists}\u201D?`;return await H(this,{heading:o,text:"A page of this file name is installed. It will be lost.",action:"Replace",danger:!0})?await n(!0):`Kept ${r.details.exists}.`}finally{await this.act("cancel_upload",{upload_id:t})}}async removePage({id:e,name:t}){await H(this,{heading:`Remove \u201C${t}\u201D?`,text:"Its file is deleted, and lights that show it go dark.",action:"Remove",danger:!0})&&(this.outcomes=[],await this.act("remove_page",{effect:e}))}render(){return c`
      <button @click=${()=>this.open(!0)}>${w(lo)}Install a page</button>
      ${this.isOpen?this.renderDialog():m}`}renderDialog(){let e=(Le(this.engine)??[]).filter(({tags:t})=>t.includes("page"));return c`
      <hc-dialog heading="Pages" @close=${()=>this.open(!1)}>
        <div class="stack">
          <p class="muted">An HTML effect or face, made for Hypercolor or SignalRGB. It runs in Chromium on the engine's machine, with no network and no files.</p>
          ${this.outcomes.map(({text:t,isError:n})=>c`<p role=${n?"alert":"status"} class=${n?"error":""}>${t}</p>`)}
          ${e.length?c`<ul>${e.map(t=>this.renderPage(t))}</ul>`:m}
          <input type="file" multiple hidden accept=".html,.htm" @change=${this.take} />
        </div>
        <button slot="actions" class="primary" ?disabled=${this.isBusy} @click=${()=>this.chooser.click()}>${this.isBusy?"Installing\u2026":"Choose files"}</button>
      </hc-dialog>`}renderPage(e){return c`
      <li>
        <div class="row">
          <span class="grow truncate">${e.name}</span>
          <span class="small muted">${dt(e)?"Face":"Effect"}</span>
          ${_(pe,`Remove ${e.name}`,()=>this.removePage(e))}
        </div>
        ${e.unavailable?c`<p class="small warning">${z(e.unavailable)}</p>`:m}
      </li>`}};et.styles=[E,$`
      :host { flex: none; }
      ul { margin: 0; padding: 0; list-style: none; }
      li { padding: 4px 0; border-top: 1px solid var(--hc-line); }
      p { overflow-wrap: anywhere; }
    `],p([b()],et.prototype,"isOpen",2),p([b()],et.prototype,"isBusy",2),p([b()],et.prototype,"outcomes",2),p([at("input")],et.prototype,"chooser",2),et=p([v("hc-pages")],et);var[$n,xn,Jo,Ko]=["all","favourites","your own","presets"],ft=class extends x{constructor(){super(...arguments);this.search="";this.filter=$n;this.isTuning=!1}entries(){let e=(Le(this.engine)??[]).filter(n=>!dt(n)),t=new Map(e.map(n=>[n.id,n]));return[...e.map(n=>({id:n.id,name:n.name,effect:n,isOwn:n.tags.includes("own")})),...(ht(this.engine)??[]).flatMap(({id:n,name:r,effect_id:o,built_in:a})=>{let l=t.get(o);return l?[{id:n,name:r,effect:l,isOwn:!a}]:[]})]}isListed({id:e,name:t,effect:n,isOwn:r},o){let a=e!==n.id,l=a?[]:[n.description,n.category,...n.tags];return Y(this.search,t,n.name,...l)?this.filter===xn?o.has(e):this.filter===Jo?r:this.filter===Ko?a:[$n,n.category].includes(this.filter)&&(!a||this.search.trim()!==""):!1}find(e,t){[this.search,this.filter]=[e,t]}tune(e){this.isTuning=e}render(){let e=this.entries(),t=new Set(qt(this.engine)?.map(({id:d})=>d)),n=e.filter(d=>this.isListed(d,t)),r=[...new Set(e.map(({effect:d})=>d.category))].sort(),o=e.some(({isOwn:d})=>d)?[Jo]:[],a=e.find(({name:d})=>d===this.lights.output.light.effect),l=a?.id??de(this.engine)?.effect?.id,h=c`<hc-room></hc-room><hc-look></hc-look>`;return c`
      <div class="stack">
        <div class="row wrap">
          <label class="search grow">${w(Xr)}
            <input type="search" aria-label="Search effects" placeholder="Search: fire, calm, snow…" @input=${d=>this.find(W(d),this.filter)} />
          </label>
          ${this.engine.can("admin")?c`<hc-pages></hc-pages>`:m}
        </div>
        <div class="filters row">
          ${[$n,xn,...o,...r,Ko].map(d=>c`<button class="chip" aria-pressed=${d===this.filter} @click=${()=>this.find(this.search,d)}>${z(d)}</button>`)}
        </div>
        <div class="grid">${Q(n,({id:d})=>d,d=>this.renderEntry(d,d.id===l,t.has(d.id)))}</div>
        ${e.length&&!n.length?c`<p class="empty">${this.filter===xn&&!t.size?"No favourites yet. An effect's star makes it one.":"No effect matches."}</p>`:m}
        <button class="tune primary" @click=${()=>this.tune(!0)}>${w(ao)}<span class="truncate">Tune ${a?.name??de(this.engine)?.effect?.name}</span></button>
      </div>
      <aside class="card stack">${h}</aside>
      ${this.isTuning?c`<hc-dialog heading="Now showing" @close=${()=>this.tune(!1)}><div class="stack">${h}</div></hc-dialog>`:m}`}renderEntry({id:e,name:t,effect:n},r,o){let a=n.unavailable;return c`
      <div class="entry">
        <button class="tile" title=${n.description} aria-pressed=${r} ?disabled=${!!a}
          @click=${()=>this.act("set_light",{effect:e,transition_s:Di})}>
          <hc-thumbnail effect=${a?"":e}></hc-thumbnail>
          <span class="row">
            <span class="truncate">${t}</span>
            ${e===n.id?m:c`<span class="of grow truncate muted">${n.name}</span>`}
            ${n.audio_reactive?c`<span class="music muted" title="Follows music">${w(qr)}</span>`:m}
          </span>
        </button>
        ${a?c`<p class="small warning">${z(a)}</p>`:m}
        ${this.engine.can("admin")?c`<button class="star plain" aria-label="Favourite: ${t}" aria-pressed=${o}
                @click=${()=>this.act("set_favorite",{effect:e,favorite:!o})}>${w(o?gs:vs)}</button>`:m}
      </div>`}};ft.styles=[E,Zt,$`
      :host { display: grid; grid-template-columns: minmax(0, 1fr) 330px; gap: 20px; align-items: start; }
      .search { position: relative; min-width: 180px; }
      .search svg { position: absolute; top: calc(50% - 10px); left: 11px; color: var(--hc-muted); }
      .search input[type="search"] { padding-left: 38px; }
      .filters { flex-wrap: wrap; gap: 6px; }
      .filters button { flex: none; }
      .grid { --column: 150px; gap: 16px 14px; margin-top: 6px; }
      .entry { position: relative; display: grid; align-content: start; min-width: 0; }
      .of { font-weight: 400; font-size: 12px; }
      .music { display: flex; margin-left: auto; }
      .music svg.icon { width: 15px; height: 15px; }
      .star, .star:hover { position: absolute; top: 5px; right: 5px; width: 30px; min-height: 30px; padding: 0; border-radius: 50%; color: #fff; background: #0007; }
      .star svg.icon { width: 18px; height: 18px; }
      .star[aria-pressed="true"] { color: #ffc933; }
      @media (hover: hover) { .entry:not(:hover) .star[aria-pressed="false"]:not(:focus-visible) { opacity: 0; } }
      aside { position: sticky; top: 24px; max-height: calc(100dvh - 110px); overflow: auto; }
      hc-room { flex: none; border-radius: 10px; }
      .tune { display: none; position: sticky; bottom: 12px; align-self: center; max-width: 90%; min-height: 44px; padding: 0 20px; border-radius: 22px; box-shadow: var(--hc-shadow); }
      @container studio (max-width: 860px) {
        :host { display: block; }
        aside.stack { display: none; }
        .tune { display: inline-flex; }
        .filters { flex-wrap: nowrap; overflow-x: auto; scrollbar-width: none; }
      }
    `],p([b()],ft.prototype,"search",2),p([b()],ft.prototype,"filter",2),p([b()],ft.prototype,"isTuning",2),ft=p([v("hc-gallery")],ft);var[Tc,Cc]=[2,64],tt=class extends x{constructor(){super(...arguments);this.name="";this.colors=[];this.chosen=0}willUpdate(e){if(!e.has("palette"))return;let{name:t,colors:n,built_in:r}=this.palette;this.name=r&&t?`My ${t}`:t,this.colors=n}close(){this.dispatchEvent(new Event("close"))}change(e,t=this.chosen){this.colors=e,this.chosen=Math.min(t,e.length-1)}move(e,t){let n=this.colors[e];n&&this.colors[t]&&this.change(this.colors.toSpliced(e,1).toSpliced(t,0,n),t)}add(){let{colors:e,chosen:t}=this;e.length<Cc&&this.change(e.toSpliced(t,0,e[t]),t+1)}drop(){this.colors.length>Tc&&this.change(this.colors.toSpliced(this.chosen,1))}rename(e){this.name=e}async save(e){let t=this.name.trim(),n=!this.palette.built_in&&t===this.palette.name;await Be(this,"save_palette",{name:t,colors:this.colors,overwrite:n})&&(e&&await this.act("set_light",{controls:{palette:t}}),this.close())}async delete(){let{name:e}=this.palette;await xe(this,e)&&await this.act("delete_palette",{name:e})&&this.close()}render(){let{colors:e,chosen:t}=this,n=!this.palette.built_in,r=Wt(this.engine).effect?.controls.some(({id:l})=>l==="palette"),o=l=>this.change(e.with(t,l)),a=this.name.trim()!=="";return c`
      <hc-dialog heading=${n?"Edit palette":"New palette"} @close=${this.close}>
        <div class="stack">
          <hc-text label="Name" eager .value=${this.name} .set=${l=>this.rename(l)}></hc-text>
          <div class="sample" style="--colors: ${Vt(e)}"><div class="bar"></div><div class="leds"></div></div>
          <div class="stops">
            ${e.map((l,h)=>c`<button class="plain" draggable="true" style="background: ${l}" aria-label="Colour ${h+1}" aria-pressed=${h===t}
                @click=${()=>this.change(e,h)} @dragstart=${()=>this.change(e,h)}
                @dragenter=${()=>this.move(this.chosen,h)} @dragover=${d=>d.preventDefault()}></button>`)}
          </div>
          <div class="row wrap">
            <hc-color title="The chosen colour" .value=${e[t]} .set=${o}></hc-color>
            <input class="hex grow" aria-label="Hex colour" maxlength="7" spellcheck="false" .value=${e[t]??""}
              @input=${l=>/^#[\da-f]{6}$/i.test(W(l))&&o(W(l))} />
            <div class="tools">
              ${_(Xt,"Move left",()=>this.move(t,t-1))}
              ${_(gr,"Move right",()=>this.move(t,t+1))}
              ${_(ys,"Reverse",()=>this.change(e.toReversed(),e.length-1-t))}
              ${_(pe,"Remove this colour",()=>this.drop())}
            </div>
          </div>
          <button @click=${this.add}>${w(D)}Add a colour</button>
        </div>
        ${n?c`<button slot="actions" class="delete quiet danger" @click=${this.delete}>Delete</button>`:m}
        ${r?c`<button slot="actions" ?disabled=${!a} @click=${()=>this.save(!0)}>Save and show</button>`:m}
        <button slot="actions" class="primary" ?disabled=${!a} @click=${()=>this.save(!1)}>Save</button>
      </hc-dialog>`}};tt.styles=[E,$`
      :host { display: contents; }
      .sample { display: grid; gap: 12px; padding: 14px; border-radius: 14px; background: var(--hc-night); }
      .bar { height: 64px; border-radius: 8px; background: var(--colors); }
      .leds { height: 14px; background: var(--colors); mask: radial-gradient(circle, #000 4px, transparent 5px) 0 0 / 14px 14px round; }
      .stops { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 8px; padding: 4px; }
      .stops button { width: 32px; min-height: 32px; padding: 0; border: 1px solid var(--hc-fill-strong); border-radius: 50%; }
      .stops button[aria-pressed="true"] { box-shadow: 0 0 0 2px var(--hc-card), 0 0 0 4px var(--hc-accent); }
      input.hex.grow { min-width: 96px; font-family: var(--hc-mono); }
      .tools { display: flex; }
      .delete { margin-right: auto; }
    `],p([g({attribute:!1})],tt.prototype,"palette",2),p([b()],tt.prototype,"name",2),p([b()],tt.prototype,"colors",2),p([b()],tt.prototype,"chosen",2),tt=p([v("hc-palette-editor")],tt);var Mc={name:"",colors:["#ff2d75","#7a3cff","#00c8ff"],built_in:!0},ei=class extends x{edit(i){this.editing=i}render(){let i=Ht(this.engine)??[],e=t=>c`
      <button class="card" @click=${()=>this.edit(t)}>
        <span class="swatch" style="background: ${Vt(t.colors)}"></span><span class="truncate">${t.name}</span>
      </button>`;return c`
      <h3>Your own</h3>
      <div class="grid">
        ${i.filter(({built_in:t})=>!t).map(e)}
        <button class="new" @click=${()=>this.edit(Mc)}>${w(D)}New palette</button>
      </div>
      <h3>Built in: open one to start from it</h3>
      <div class="grid">${i.filter(({built_in:t})=>t).map(e)}</div>
      ${this.editing?c`<hc-palette-editor .palette=${this.editing} @close=${()=>this.edit(void 0)}></hc-palette-editor>`:m}`}};ei.styles=[E,$`
      :host { display: grid; gap: 10px; }
      .grid { --column: 160px; gap: 12px; margin-bottom: 14px; }
      button.card { flex-direction: column; align-items: stretch; padding: 8px; text-align: left; border-radius: 14px; }
      .swatch { height: 44px; border-radius: 8px; }
      .truncate { padding: 0 3px; font-size: 13px; }
      .new { min-height: 88px; color: var(--hc-accent); background: none; border: 1.5px dashed var(--hc-fill-strong); border-radius: 14px; }
    `],p([b()],ei.prototype,"editing",2),ei=p([v("hc-palettes")],ei);var Ho={"":"Gallery",palettes:"Palettes",formulas:"Formulas"},ti=class extends x{constructor(){super(...arguments);this.path=""}render(){let e=this.engine.can("admin"),t=e&&Object.hasOwn(Ho,this.path)?this.path:"",n=Object.entries(Ho).map(([r,o])=>c`<button class="quiet" aria-pressed=${r===t} @click=${()=>C(`effects/${r}`)}>${o}</button>`);return c`
      <div class="page">
        <header class="row wrap"><h1>Effects</h1>${e?c`<nav class="row" aria-label="Effects">${n}</nav>`:m}</header>
        ${t===""?c`<hc-gallery></hc-gallery>`:m}
        ${t==="palettes"?c`<hc-palettes></hc-palettes>`:m}
        ${t==="formulas"?c`<hc-formulas></hc-formulas>`:m}
      </div>`}};ti.styles=[E,$`
      header { justify-content: space-between; }
      nav.row { gap: 2px; padding: 3px; border-radius: 12px; background: var(--hc-fill); }
      nav button { min-height: 32px; padding: 0 11px; border-radius: 9px; font-size: 13px; }
    `],p([g()],ti.prototype,"path",2),ti=p([v("hc-effects-view")],ti);function qo(s,i={}){let e=s.controls.filter(({id:t})=>t in i);return Object.fromEntries(e.map(({id:t})=>[t,i[t]?.value]))}function Go(s){let i=s.controls.map(e=>({...e,default:e.default_value,options:e.labels}));return{...s,controls:i}}var Rc=6e4,gt=class extends x{constructor(){super(...arguments);this.values={}}suggestions(e){let t=Gt(this.engine),n=String(e.default_value.value);if(n.endsWith(".*")){let a=Object.entries(t).filter(([l])=>l.startsWith(n.slice(0,-1)));return{[n]:"Chosen automatically",...Object.fromEntries(a)}}let r=this.ask("list_sensors",{},Rc)?.sensors??{},o=Object.keys(r).map(a=>[a,"A sensor of the engine"]);return{...Object.fromEntries(o),...t}}render(){let e=Go(this.face);return this.face.controls.map(t=>{let{value:n}=this.values[t.id]??t.default_value,r=o=>this.set?.(t.id,o);return t.kind==="sensor"?c`<hc-text label=${t.name} hint=${t.tooltip??""} .value=${n} .set=${r}
          .suggestions=${this.suggestions(t)}></hc-text>`:c`<hc-controls .effect=${e} .only=${[t.id]} .values=${this.values} .set=${this.set}></hc-controls>`})}};gt.styles=[E,$`:host { display: flex; flex-direction: column; gap: 10px; }`],p([g({attribute:!1})],gt.prototype,"face",2),p([g({attribute:!1})],gt.prototype,"values",2),p([g({attribute:!1})],gt.prototype,"set",2),gt=p([v("hc-face-controls")],gt);var Nc=2e3,Wo=Promise.resolve(),Se=class extends x{constructor(){super(...arguments);this.face="";this.controls={};this.size=480;this.pauseMs=1e3;this.url="";this.problem="";this.isBusy=!1;this.tried="";this.onScreen=new xs(this)}get request(){let e=this.engine.can("control")?this.controls:{},t=this.face?{effect_id:this.face,controls:e}:{};return{device:this.display.id,size:this.size,...t}}updated(){let e=JSON.stringify([this.request,this.engine.revision("library")]);this.isBusy||!this.onScreen.isSeen||!this.engine.online||this.face&&e===this.tried||(this.isBusy=!0,this.tried=e,this.face?Wo=Wo.then(()=>this.load(0)):this.load(this.pauseMs))}async load(e){try{this.isConnected&&(this.url=ks(await this.engine.call("get_display_picture",this.request))),this.problem=""}catch(t){this.engine.online&&(this.problem=t.message)}await Ne(e&&this.problem?Nc:e),this.isBusy=!1,this.requestUpdate()}render(){let{width:e,height:t,circular:n,name:r}=this.display,o=this.url?c`<img alt=${this.face?"":`What ${r} shows`} src=${this.url} />`:m;return c`<div class=${n?"round":""} style="--aspect: ${e/t}" title=${this.problem}>
      ${this.problem?w(Lr):o}
    </div>`}};Se.styles=[E,$`
      :host { display: grid; place-items: center; container-type: size; }
      div {
        display: grid; place-items: center; overflow: hidden; aspect-ratio: var(--aspect);
        width: min(100cqw, 100cqh * var(--aspect)); border-radius: min(12px, 8cqmin);
        color: #fff6; background: var(--hc-night); box-shadow: var(--frame, none); transition: box-shadow 0.12s;
      }
      .round { border-radius: 50%; }
      img { display: block; width: 100%; height: 100%; min-height: 0; }
    `],p([g({attribute:!1})],Se.prototype,"display",2),p([g()],Se.prototype,"face",2),p([g({attribute:!1})],Se.prototype,"controls",2),p([g({type:Number})],Se.prototype,"size",2),p([g({type:Number})],Se.prototype,"pauseMs",2),p([b()],Se.prototype,"url",2),p([b()],Se.prototype,"problem",2),Se=p([v("hc-display-picture")],Se);var Ic=60,Dc={driver:"virtual_display",name:"Virtual display",config:{width:480,height:480,circular:!0}},Pt=class extends x{constructor(){super(...arguments);this.path="";this.scopes={}}scopeOf(e){return this.scopes[e.id]??e.live_scope??"default"}valuesOf(e,t){let n=e[this.scopeOf(e)],r=n?.effect_id===t.id;return qo(t,r?n.controls:e.last_controls[t.id])}assign(e,t){let n=this.scopeOf(e);return this.scopes={...this.scopes,[e.id]:n},this.act("set_display_face",{device:e.id,scope:n,...t})}async tune(e,t,n,r){let o=`${e.id} ${this.scopeOf(e)} ${t.id}`,a=this.pending?.key===o?this.pending.values:this.valuesOf(e,t),l={key:o,values:{...a,[n]:r}};this.pending=l;let h=await this.assign(e,{effect_id:t.id,controls:l.values});setTimeout(()=>{this.pending===l&&(this.pending=void 0)},h?1e3:0)}render(){let e=this.ask("list_displays");if(!e)return m;let t=[...e.displays].sort(fe),n=t.find(({id:r})=>r===this.path)??t[0];return c`
      <div class="page">
        <header class="row"><h1>Faces</h1></header>
        ${t.length>1?this.renderDisplays(t,e.faces,n):m}
        ${n?Z(n.id,this.renderDisplay(n,e.faces)):this.renderEmpty()}
      </div>`}renderEmpty(){return we(ps,"No displays yet","A face puts a clock, the weather or a song on a small screen, over the lighting. Add a display under Devices, or make an LED matrix one in its corrections.",c`<button ?hidden=${!this.engine.can("admin")} @click=${()=>this.act("add_device",Dc)}>Try a virtual display</button>`)}renderDisplays(e,t,n){return c`<nav class="displays" aria-label="Displays">${Q(e,({id:r})=>r,r=>{let o=r.live_scope&&r[r.live_scope],a=t.find(({id:l})=>l===o?.effect_id);return c`
          <button class="entry" aria-pressed=${r===n} @click=${()=>C(`faces/${r.id}`)}>
            <hc-display-picture aria-hidden="true" .display=${r} size="144"></hc-display-picture>
            ${A(r.name,a?.name??"No face")}
          </button>`})}</nav>`}renderDisplay(e,t){let{width:n,height:r}=e,o=e[this.scopeOf(e)],a=t.find(({id:d})=>d===o?.effect_id),l=this.lights.devices[e.id],h=`--aspect: ${Math.max(n/r,.8)}`;return c`
      <div class="split ${n>=2*r?"wide":""}" style=${h}>
        <section class="card stack live" aria-label=${e.name}>
          <div class="item">
            ${A(e.name,te(l?.family,`${n} \xD7 ${r}`))}
            <hc-switch title="On" .value=${l?.light.on} .set=${d=>this.act("set_light",{device:e.id,on:d})}></hc-switch>
          </div>
          <hc-display-picture .display=${e} size="960" .pauseMs=${Ic}></hc-display-picture>
          ${R(l?.released?"It is released. Take it back under Devices.":l?.health.problem)}
          ${R(e.problem&&`The face cannot be drawn: ${e.problem}`,"error")}
        </section>
        <section class="card stack gallery" aria-label="Gallery">
          ${this.renderScopes(e,t)}
          <div class="faces">${Q(t,({id:d})=>d,d=>this.renderFace(e,d,d===a))}</div>
          <div class="row">
            <p class="small muted grow">A face without data is pictured with samples.</p>
            <button ?hidden=${!o} @click=${()=>this.assign(e,{clear:!0})}>Remove face</button>
          </div>
        </section>
        ${a&&o?this.renderControls(e,a):m}
      </div>`}renderScopes(e,t){let n=this.scopeOf(e),{scenes:r,output:o}=this.lights,a=r[o.activation.scene_id]?.name??"Default",l=t.find(({id:d})=>d===e.scene?.effect_id),h=(d,u)=>c`<button class="chip" aria-pressed=${d===n} @click=${()=>this.scopes={...this.scopes,[e.id]:d}}><span class="truncate">${u}</span></button>`;return c`
      <div class="row wrap" role="group" aria-label="Scope">
        ${h("default","In every scene")}${h("scene",`Only in \u201C${a}\u201D`)}
      </div>
      ${R(n==="default"&&l?`While \u201C${a}\u201D is active, its own face, ${l.name}, shows instead.`:"","muted")}`}renderFace(e,t,n){let r=this.valuesOf(e,t);return c`
      <button class="plain face" aria-pressed=${n} title=${t.unavailable??t.description} ?disabled=${!!t.unavailable}
        @click=${()=>this.assign(e,{effect_id:t.id,controls:r})}>
        <hc-display-picture .display=${e} face=${t.id} .controls=${r} size=${e.width>=2*e.height?720:360}></hc-display-picture>
        <span class="truncate">${t.name}</span>
      </button>`}renderControls(e,t){let n=c`<hc-face-controls .face=${t} .values=${e[this.scopeOf(e)]?.controls}
      .set=${(r,o)=>this.tune(e,t,r,o)}></hc-face-controls>`;return c`
      <section class="card stack controls" aria-label="Controls">
        <div><h2>${t.name}</h2><p class="small muted">${t.description}</p></div>
        ${Z(`${t.id} ${this.scopeOf(e)}`,n)}
      </section>`}};Pt.styles=[O,$`
      .displays { display: flex; gap: 8px; overflow-x: auto; padding: 2px; margin: -2px; }
      .displays button { flex: none; width: 210px; }
      .displays hc-display-picture { flex: none; width: 56px; height: 44px; }
      .split {
        display: grid; gap: var(--hc-gap); align-items: start; grid-template-rows: auto 1fr;
        grid-template-columns: minmax(0, 1fr) 350px; grid-template-areas: "gallery live" "gallery controls";
      }
      .split.wide { grid-template-areas: "live live" "gallery controls"; }
      .live { grid-area: live; } .gallery { grid-area: gallery; } .controls { grid-area: controls; }
      .live hc-display-picture {
        width: calc(100% - 10px); margin: 5px; aspect-ratio: max(var(--aspect), 1.1); max-height: 300px;
        --frame: 0 0 0 4px #1b1b22, 0 0 0 5px #8884;
      }
      .faces { display: grid; gap: 20px 18px; padding: 4px; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); }
      .wide .faces { grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); }
      button.face, button.face:hover { flex-direction: column; align-items: stretch; gap: 8px; min-width: 0; padding: 0; font-size: 13px; background: none; }
      .face hc-display-picture { width: 100%; aspect-ratio: var(--aspect); }
      .face:hover { --frame: 0 0 0 2px var(--hc-card), 0 0 0 4px var(--hc-fill-strong); }
      .face[aria-pressed="true"] { color: var(--hc-accent); --frame: 0 0 0 2px var(--hc-card), 0 0 0 5px var(--hc-accent); }
      @container studio (max-width: 900px) {
        .split, .split.wide { grid-template-columns: minmax(0, 1fr); grid-template-rows: none; grid-template-areas: "live" "gallery" "controls"; }
        .live hc-display-picture { max-height: 220px; }
        .faces { gap: 16px 12px; grid-template-columns: repeat(auto-fill, minmax(92px, 1fr)); }
        button.face, button.face:hover { font-size: 12px; }
      }
    `],p([g()],Pt.prototype,"path",2),p([b()],Pt.prototype,"scopes",2),Pt=p([v("hc-faces-view")],Pt);var Zo="important",Lc=" !"+Zo,ii=Oe(class extends ct{constructor(s){if(super(s),s.type!==zt.ATTRIBUTE||s.name!=="style"||s.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(s){return Object.keys(s).reduce((i,e)=>{let t=s[e];return t==null?i:i+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${t};`},"")}update(s,[i]){let{style:e}=s.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(i)),this.render(i);for(let t of this.ft)i[t]==null&&(this.ft.delete(t),t.includes("-")?e.removeProperty(t):e[t]=null);for(let t in i){let n=i[t];if(n!=null){this.ft.add(t);let r=typeof n=="string"&&n.endsWith(Lc);t.includes("-")||r?e.setProperty(t,r?n.slice(0,-11):n,r?Zo:""):e[t]=n}}return Me}});var Yo={problem:{label:"Needs a choice",tone:"warning"},add:{label:"Carries over",tone:"success"},replace:{label:"Replaces yours",tone:"warning"},keep:{label:"Yours is kept",tone:"muted"},same:{label:"Already here",tone:"muted"},skip:{label:"Does not carry over",tone:"muted"}};function wn(s){return"drawing"in s}var zc=12;function Qo(s,i){return Object.entries(Yo).map(([e,{label:t,tone:n}])=>{let r=s.filter(o=>o.action===e);return r.length?c`
      <details class="group" ?open=${!i&&(e!=="same"||s.length<=zc)}>
        <summary><span>${t} <span class="badge ${n}">${r.length}</span></span></summary>
        <dl>${[...new Set(r.map(({kind:o})=>o))].map(o=>Bc(o,r))}</dl>
      </details>`:m})}function Bc(s,i){let e=i.filter(t=>t.kind===s);return c`
    <dt class="muted">${z(s)}s</dt>
    <dd>${e.map(({name:t,detail:n,colors:r})=>c`
        <div>
          <span class="row">${r?c`<i style=${ii({background:`linear-gradient(90deg in oklab, ${r})`})}></i>`:m}<span class="name truncate">${t}</span></span>
          ${n?c`<span class="detail">${n}</span>`:m}
        </div>`)}</dd>`}var Vo=$`
  .group { padding-top: 8px; border-top: 1px solid var(--hc-line); }
  .group .badge { margin-left: 4px; }
  dl { display: grid; grid-template-columns: 84px minmax(0, 1fr); gap: 14px 12px; margin: 8px 0 4px; }
  dd { display: grid; gap: 8px 20px; margin: 0; grid-template-columns: repeat(auto-fill, minmax(min(270px, 100%), 1fr)); }
  dd .name { font-weight: 500; }
  dd i { flex: none; width: 44px; height: 14px; border-radius: 7px; }
  @container studio (max-width: 720px) {
    dl { grid-template-columns: minmax(0, 1fr); gap: 4px; }
    dt { font-size: 12px; font-weight: 600; text-transform: uppercase; letter-spacing: 0.04em; }
    dd:not(:last-child) { margin-bottom: 10px; }
  }
`;var Fc={"":"Keep its count",stretch:"Stretch it to fit",cut:"Use the LEDs that both have"},jc={yes:"Yes, it applies this map",no:"No, its LEDs are in order"},Xc=400,vt=class extends x{render(){let{shape:i}=this,e=i.action==="problem";return c`
      <section class=${this.binding?"":"unchosen"} aria-label=${i.name}>
        ${Uc(i.drawing,i.name)}
        <div class="stack">
          <div class="row">${A(i.name,B(i.led_count,"LED"))}</div>
          ${this.renderChoices()}
          ${!e&&this.binding&&i.device?c`<p class=${i.action==="replace"?"warning":""}>${i.detail}</p>`:m}
          ${i.notes.length?c`<p class="small muted">${i.notes.join(" ")}</p>`:m}
        </div>
      </section>`}renderChoices(){let{shape:i,binding:e}=this,t=Object.entries(this.lights.devices).filter(([,f])=>f.led_count||!f.display).map(([f,k])=>({id:f,...k})).sort(fe),n=[{value:"virtual",label:"A new virtual device"},...t.map(({id:f,name:k,led_count:S})=>({value:f,label:S?`${k} (${B(S,"LED")})`:k})),{value:"none",label:"Nothing: leave it out"}],r=e?e.device??i.device?.id??"virtual":"none",o=this.lights.devices[r],a=f=>this.bind(f==="none"?void 0:f==="virtual"?{}:{device:f}),l=f=>this.bind({...e,device:r,...f}),h=o?.led_count&&o.led_count!==i.led_count,d=i.needs==="fit"||e?.fit||e?.first!==void 0||i.first,u=e?.mapped_by_device;return c`
      <hc-select label="Put it on" .options=${n} .value=${r} .set=${a}></hc-select>
      ${R(i.action==="problem"?i.detail:null)}
      ${d||h&&i.needs==="first"?c`<div class="pair">
              <hc-select label="LED counts differ" .options=${N(Fc)} .value=${e?.fit??(i.needs==="fit"?void 0:"")}
                .set=${f=>l({fit:f||void 0})}></hc-select>
              <hc-text label="Start at LED" type="number" min="0" placeholder="0 is the first"
                .value=${String(e?.first??(i.first||""))}
                .set=${f=>l({first:f?Number(f):void 0})}></hc-text>
            </div>`:m}
      ${i.needs==="mapped_by_device"||u!==void 0?c`<hc-select label="Does the device reorder its LEDs?" .options=${N(jc)}
              .value=${u===void 0?void 0:u?"yes":"no"}
              .set=${f=>l({mapped_by_device:f==="yes"})}></hc-select>`:m}`}};vt.styles=[O,$`
      :host { container-type: inline-size; }
      section { display: grid; gap: 12px 20px; align-content: start; }
      @container (min-width: 560px) { section { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); } }
      .stack { gap: 8px; max-width: 480px; }
      svg { width: 100%; aspect-ratio: 16 / 10; padding: 14px; overflow: visible; border-radius: var(--hc-radius-small); background: var(--hc-night); fill: none; stroke-linecap: round; stroke-linejoin: round; }
      path { vector-effect: non-scaling-stroke; }
      .wire { stroke: #fff3; }
      .leds { stroke: #ffc861; }
      .first { stroke: #3dff8b; stroke-width: 9; }
      @container studio (max-width: 720px) {
        :host([compact]) section { grid-template-columns: 84px minmax(0, 1fr); gap: 12px; }
        :host([compact]) svg { aspect-ratio: 1; padding: 8px; }
        :host([compact]) .leds { stroke-width: 2; }
        :host([compact]) .first { stroke-width: 5; }
      }
      .unchosen path { opacity: 0.3; }
    `],p([g({attribute:!1})],vt.prototype,"shape",2),p([g({attribute:!1})],vt.prototype,"binding",2),p([g({attribute:!1})],vt.prototype,"bind",2),vt=p([v("hc-import-shape")],vt);function Uc({width:s,height:i,points:e},t){let n=o=>o.map(a=>`M${a}h0`).join(""),r=Math.min(Math.max(60/Math.sqrt(e.length),2),7);return c`
    <svg viewBox="-10 -10 ${s+20} ${i+20}" role="img" aria-label="The LEDs of ${t}, with the first in green">
      ${e.length<=Xc?J`<path class="wire" d="M${e.join(" ")}"></path>`:m}
      <path class="leds" stroke-width=${r} d=${n(e)}></path>
      <path class="first" d=${n(e.slice(0,1))}></path>
    </svg>`}var Jc=32*2**20,Kc=128*1024,Hc={y_down:"Larger values are lower",serpentine:"Every other row runs backwards",overwrite:"Replace my own versions",take_over:"Take over the new devices now",accept_risk:"Add devices with a risky driver"},je=class extends x{constructor(){super(...arguments);this.problem="";this.busy=!1;this.options={};this.calls=0}updated(){let{devices:e,scenes:t,output:n}=this.lights,r=Object.entries(e).map(([a,l])=>[a,l.led_count]),o=JSON.stringify([r,t,n.palettes]);o===this.knownSetUp||this.busy||this.preview?.applied||(this.knownSetUp=o,this.send())}disconnectedCallback(){super.disconnectedCallback(),this.forgetSource()}async send(e=!1){let t=++this.calls,n=this.bindings&&[...this.bindings].map(([r,o])=>({shape:r,...o}));this.busy=!0;try{this.source??=this.readSource();let r={filename:this.file.name,...await this.source,...this.options},o={shapes:n,apply:e,drawings:!e},a=await this.engine.call("import_layout",{...r,...o});if(t!==this.calls)return;if(this.preview=a,this.problem="",!e&&this.suggestDevice())return await this.send()}catch(r){if(t!==this.calls)return;this.problem=r.message.replace(/^(Content: )?(.* cannot be imported: )?/,""),this.forgetSource()}this.busy=!1}suggestDevice(){let[e]=this.shapes,[t,n]=e?.same_count??[];return this.bindings||!e||e.device||!t||n?!1:(this.bindings=new Map([[e.name,{device:t.id}]]),!0)}async readSource(){if(this.file.size>Jc)throw new Error("It is larger than 32 MiB.");let e=this.file.size<=Kc?await this.file.text():"";return e&&!e.includes("\uFFFD")&&!e.includes("\0")?{content:e}:{upload_id:await this.engine.upload(this.file)}}forgetSource(){this.source?.then(({upload_id:e})=>e&&this.engine.call("cancel_upload",{upload_id:e})).catch(()=>"It expires by itself."),this.source=void 0}get shapes(){return this.preview?.items.filter(wn)??[]}bind(e,t){return this.bindings??=new Map(this.shapes.filter(({action:n})=>n!=="keep").map(({name:n,device:r})=>[n,{device:r?.id}])),t?this.bindings.set(e.name,t):this.bindings.delete(e.name),this.send()}choose(e){return this.options={...this.options,...e},this.send()}render(){let{preview:e,problem:t,file:n}=this,r=t?U(is,"error"):e?.applied?U(pt,"success"):U(Or);return c`
      <article class="card stack" aria-label=${n.name} aria-busy=${this.busy}>
        <div class="item">
          ${r}${A(n.name,e?.label??(t?"Not imported":"Reading\u2026"))}
          ${_(le,`Close ${n.name}`,this.dismiss)}
        </div>
        <div class="stack" ?hidden=${!e&&!t}>
          ${e&&!e.applied?this.renderPreview(e):m}
          ${R(t.replace(/[^.]$/,"$&."),"error")}
          ${e?this.renderFooter(e):m}
        </div>
      </article>`}renderPreview({items:e,notes:t,options:n}){let{shapes:r}=this,o=r.length>2,a=Qo(e.filter(h=>!wn(h)),o);return c`
      ${o?c`${a}<div class="row"><p class="grow muted">Choose a device for each shape. The first LED is green.</p>
              <button class="chip" @click=${()=>(this.bindings=new Map,this.send())}>Leave all out</button></div>`:m}
      <div class="shapes ${r.length>1?"grid":""}" ?hidden=${!r.length}>${r.map(h=>c`<hc-import-shape ?compact=${o} .shape=${h} .bind=${d=>this.bind(h,d)}
          .binding=${this.bindings?this.bindings.get(h.name):{}}></hc-import-shape>`)}</div>
      ${o?m:a}
      ${t.length||Object.keys(n).length?c`<div class="group stack">
              ${t.length?c`<p class="muted">${t.join(" ")}</p>`:m}
              <div class="options row wrap">${this.renderChoices(n)}</div>
            </div>`:m}`}renderChoices(e){let t=N({front:"The front",side:"The side",top:"Above"}),n=Object.entries(Hc).filter(([r])=>r in e);return c`
      ${"width"in e?c`<hc-text label="Columns" type="number" min="1" placeholder="Not in the file" .value=${String(e.width??"")}
              .set=${r=>this.choose({width:Number(r)||void 0})}></hc-text>`:m}
      ${"view"in e?c`<hc-select label="Seen from" .options=${t} .value=${e.view} .set=${r=>this.choose({view:r})}></hc-select>`:m}
      ${n.map(([r,o])=>c`<hc-switch label=${o} .value=${!!e[r]}
          .set=${a=>this.choose({[r]:a})}></hc-switch>`)}`}renderFooter({summary:e,applied:t,can_apply:n,items:r}){let o=new Set(r.filter(({action:h})=>h==="add").map(({kind:h})=>h)),a=(h,d)=>c`<button @click=${()=>C(h)}>${d}</button>`,l=t?[o.has("device")?a("devices","Devices"):m,o.has("scene")?a("scenes","Scenes"):m,o.has("device")||o.has("shape")?a("layout","Arrange"):m]:c`<button class="primary" ?disabled=${!n||this.busy} @click=${()=>this.send(!0)}>Import</button>`;return c`<footer class="row wrap ${t?"":"pending"}"><p class="grow" role="status">${e}</p>${l}</footer>`}};je.styles=[O,Vo,$`
      .shapes { --column: 250px; gap: 24px 20px; }
      .options { gap: 8px 32px; align-items: end; }
      .options > :not(hc-switch) { width: 200px; }
      .options hc-switch { padding: 3px 0; }
      .group.stack { padding-top: 12px; }
      footer { gap: 8px 12px; }
      footer p { flex-basis: 190px !important; }
      footer.pending { position: sticky; bottom: 0; margin: 0 -16px -16px; padding: 12px 16px; font-weight: 550; background: var(--hc-card); border-top: 1px solid var(--hc-line); border-radius: 0 0 var(--hc-radius) var(--hc-radius); }
      footer .primary { min-width: 104px; }
      @container studio (max-width: 720px) {
        .options > * { width: 100% !important; }
        footer.pending p { font-size: 12.5px; font-weight: 400; }
      }
    `],p([g({attribute:!1})],je.prototype,"file",2),p([g({attribute:!1})],je.prototype,"dismiss",2),p([b()],je.prototype,"preview",2),p([b()],je.prototype,"problem",2),p([b()],je.prototype,"busy",2),je=p([v("hc-import-file")],je);var qc={WLED:"ledmap.json, 2d-gaps.json, palettes",LedFx:"config.json",xLights:".xmodel, xlights_rgbeffects.xml","Hyperion, HyperHDR":"Exported settings",SignalRGB:"Components",Coordinates:"CSV of x, y or x, y, z"},yt=class extends x{constructor(){super(...arguments);this.files=[];this.isDraggedOver=!1}take(e){this.files=[...this.files,...e??[]],this.picker.value=""}onDrag(e){e.preventDefault(),this.isDraggedOver=e.type==="dragover",e.type==="drop"&&this.take(e.dataTransfer?.files)}async download(){let e=await this.act("export_setup");if(!e)return;let t=document.createElement("a");t.href=URL.createObjectURL(new Blob([JSON.stringify(e)],{type:"application/json"})),t.download=`hypercolor-${new Date().toISOString().slice(0,10)}.json`,t.click(),URL.revokeObjectURL(t.href)}render(){let{files:e}=this,t=n=>()=>{this.files=this.files.filter(r=>r!==n)};return c`
      <div class="page" @dragover=${this.onDrag} @dragleave=${this.onDrag} @drop=${this.onDrag}>
        <header class="row"><h1>Import</h1></header>
        ${Q(e,n=>n,n=>c`<hc-import-file .file=${n} .dismiss=${t(n)}></hc-import-file>`)}
        <section class="drop ${this.isDraggedOver?"over":""}">
          <div class="empty">
            ${e.length?"":c`${w(bs)}<h2>Bring your set-up along</h2>`}
            <p>${e.length?"Drop more files here.":"Drop files here. You see what carries over before anything changes."}</p>
            <button class=${e.length?"":"primary"} @click=${()=>this.picker.click()}>Choose files</button>
            <input type="file" multiple hidden aria-label="Files to import" @change=${()=>this.take(this.picker.files)} />
          </div>
          <div class="formats" ?hidden=${e.length>0}>${Object.entries(qc).map(([n,r])=>A(n,r))}</div>
        </section>
        <section class="card item wrap">
          ${U(_r)}
          ${A("Export this set-up","Devices, layouts, scenes and your library in one file, to import here or on another engine. It has no pairing keys, passwords or pictures.")}
          <button @click=${this.download}>Export</button>
        </section>
      </div>`}};yt.styles=[O,$`
      .drop { border: 1.5px dashed color-mix(in srgb, var(--hc-text) 24%, transparent); border-radius: var(--hc-radius); transition: background-color 0.12s; }
      .drop.over { border-color: var(--hc-accent); background: var(--hc-accent-soft); }
      hc-import-file + .drop .empty { flex-flow: row wrap; justify-content: center; padding: 16px; }
      .formats { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px; max-width: 760px; margin: 0 auto; padding: 0 16px 40px; text-align: center; }
      .card .grow { flex-basis: 200px; }
      @container studio (max-width: 720px) {
        .empty { padding: 32px 16px; }
        .formats { grid-template-columns: repeat(2, minmax(0, 1fr)); padding-bottom: 24px; }
        .card > button { width: 100%; }
      }
    `],p([b()],yt.prototype,"files",2),p([b()],yt.prototype,"isDraggedOver",2),p([at("input")],yt.prototype,"picker",2),yt=p([v("hc-import-view")],yt);async function si(s){let i=await $e(s,{heading:"Save as a scene",text:"A scene keeps everything that is showing, on every device.",field:{label:"Name"},action:"Save"});i&&await Be(s,"save_scene",{name:i})}async function Cs(s,i){let e=`Replace \u201C${i}\u201D?`;await H(s,{heading:e,text:"It takes the look and the brightness that are showing now.",action:"Replace",danger:!0})&&await Be(s,"save_scene",{name:i,overwrite:!0})}function bt(s,i,e){return{label:s,min:i,max:e,unit:"%",factor:100}}var Ms={opacity:bt("Opacity",0,100),brightness:bt("Brightness",0,200),saturation:bt("Saturation",0,200),hue_shift:{label:"Hue",min:-180,max:180,unit:"\xB0",factor:1},contrast:bt("Contrast",-100,100),tint_strength:bt("Tint strength",0,100),scale_x:bt("Width",5,400),scale_y:bt("Height",5,400),rotation:{label:"Turn",min:-180,max:180,unit:"\xB0",factor:180/Math.PI},playback_speed:bt("Playback speed",0,400)};var ni="control:",Gc={audio_band:"The music",time:"A wave",sensor:"A sensor or an entity"},ta={bass:"Bass",mid:"Middle",treble:"Treble",rms:"Loudness",peak:"Peak",beat_pulse:"Beats",onset_pulse:"Every hit"},Wc=["sine","triangle","saw","square"],ia={audio_band:{kind:"audio_band",band:"bass"},time:{kind:"time",wave:"sine",rate_hz:.25},sensor:{kind:"sensor",name:""}};function Zc({kind:s,band:i="",wave:e="",rate_hz:t,name:n,value:r}){return`${{audio_band:ta[i],time:`${ue(e)} wave, ${t} Hz`,sensor:n,constant:r}[s]}`}function ea(s,i){let e={...s.map,source_min:0,source_max:i==="sensor"?100:1};return{...s,map:e,source:ia[i]}}var it=class extends x{constructor(){super(...arguments);this.isNew=!1}get targets(){let e=(He(this.engine,this.layer.source.effect_id)?.controls??[]).filter(({kind:t})=>["number","hue","area","boolean"].includes(t)).map(({id:t,name:n,min:r,max:o})=>[ni+t,{label:`Effect: ${n}`,min:r??0,max:o??1,unit:"",factor:1}]);return{...Ms,...Object.fromEntries(e)}}get bindings(){let e=Object.entries(this.layer.source.control_bindings??{}).map(([t,{sensor:n,sensor_min:r,sensor_max:o,target_min:a,target_max:l}])=>({target:ni+t,source:{kind:"sensor",name:n},map:{source_min:r,source_max:o,target_min:a,target_max:l}}));return[...this.layer.bindings??[],...e]}get freeTargets(){let e=this.bindings.map(({target:t})=>t);return Object.entries(this.targets).filter(([t])=>!e.includes(t))}begin(e){let{min:t,max:n,factor:r}=this.targets[e],o={source_min:0,source_max:1,...this.draft?.map,target_min:t/r,target_max:n/r},a={source:ia.audio_band,...this.draft,target:e,map:o},l=e.startsWith(ni)&&a.source.kind!=="sensor";this.open(l?ea(a,"sensor"):a,!0)}open(e,t=!1){this.draft=e,this.isNew=t}async store(e,t){let n=(this.layer.bindings??[]).filter(o=>o.target!==e);await(e.startsWith(ni)?this.storeForControl(e.slice(ni.length),t):this.edit("update_layer",{bindings:t?[...n,t]:n}))&&this.open()}storeForControl(e,t){if(!t)return this.edit("adjust_controls",{clear_bindings:[e]});let{source_min:n,source_max:r,...o}=t.map,a=this.layer.source.control_bindings?.[e],l=t.source.name;return this.edit("bind_control",{...a,...o,control:e,sensor:l,sensor_min:n,sensor_max:r})}render(){let[e]=this.freeTargets[0]??[],t=this.bindings.map(n=>{let{target:r,source:o,map:a}=n,{label:l=r,unit:h="",factor:d=1}=this.targets[r]??{},[u,f]=[a.target_min,a.target_max].map(k=>Number((k*d).toPrecision(3))+h);return c`
        <div class="row">
          <button class="entry grow" @click=${()=>this.open(n)}>${A(l,`${Zc(o)} \xB7 ${u} to ${f}`)}</button>
          ${_(le,`Unbind ${l}`,()=>this.store(r))}
        </div>`});return c`
      <div class="stack">
        <div class="row">
          ${A("Bindings",t.length?"":"Let music, a wave or a sensor move this layer.")}
          <button aria-label="Add a binding" ?hidden=${!e} @click=${()=>e&&this.begin(e)}>${w(D)}Add</button>
        </div>
        ${t}
      </div>
      ${this.draft?this.renderDialog(this.draft):m}`}renderDialog(e){let{target:t,source:n,map:r}=e,{label:o=t,unit:a="",factor:l=1}=this.targets[t]??{},h=(k,S,M=1)=>G(k,r[S]*M,ne=>this.revise({map:{...r,[S]:ne/M}})),d=this.freeTargets.map(([k,S])=>({value:k,label:S.label})),u=a&&` (${a})`,f=t.startsWith(ni);return c`
      <hc-dialog heading=${this.isNew?"Add a binding":o} @close=${()=>this.open()}>
        <div class="stack">
          <hc-select label="Drive" ?hidden=${!this.isNew} .options=${d} .value=${t} .set=${k=>this.begin(k)}></hc-select>
          <hc-select label="With" .options=${N(Gc)} .value=${n.kind} ?disabled=${f}
            hint=${f?"An effect's own controls follow only sensors and entities.":""}
            .set=${k=>this.revise(ea(e,k))}></hc-select>
          ${this.renderSignal(n)}
          ${n.kind==="sensor"?c`<div class="pair">${h("Low reading","source_min")}${h("High reading","source_max")}</div>`:m}
          <div class="pair">${h(`When low${u}`,"target_min",l)}${h(`When high${u}`,"target_max",l)}</div>
        </div>
        <button slot="actions" @click=${()=>this.open()}>Cancel</button>
        <button slot="actions" class="primary" ?disabled=${n.name===""} @click=${()=>this.store(t,this.draft)}>Bind</button>
      </hc-dialog>`}revise(e){this.draft={...this.draft,...e}}renderSignal(e){let t=o=>a=>this.revise({source:{...e,[o]:a}});if(e.kind==="audio_band")return c`
        <hc-select label="Part" .options=${N(ta)} .value=${e.band} .set=${t("band")}></hc-select>
        ${this.lights.output.audio.kind==="none"?R("No audio source is chosen yet, so this stays low."):m}`;if(e.kind==="time")return c`
        <div class="pair">
          <hc-select label="Shape" .options=${N(Wc)} .value=${e.wave} .set=${t("wave")}></hc-select>
          ${G("Waves a second",e.rate_hz??0,t("rate_hz"))}
        </div>`;if(e.kind==="constant")return G("Value",e.value??0,t("value"));let r={...this.ask("list_sensors",{},5e3)?.sensors,...Gt(this.engine)};return c`
      <input list="names" aria-label="Sensor or entity" placeholder="Such as cpu_load or sensor.washer" autocomplete="off"
        .value=${e.name??""} @input=${o=>t("name")(W(o).trim())} />
      <datalist id="names">${Object.entries(r).map(([o,a])=>c`<option value=${o}>${a}</option>`)}</datalist>`}};it.styles=O,p([g({attribute:!1})],it.prototype,"layer",2),p([g({attribute:!1})],it.prototype,"edit",2),p([b()],it.prototype,"draft",2),p([b()],it.prototype,"isNew",2),it=p([v("hc-bindings")],it);var Xe=class extends x{constructor(){super(...arguments);this.label="";this.placeholder="Choose an effect"}find(e){this.search=e}choose(e){this.search=void 0,this.set?.(e.id)}render(){let e=He(this.engine,this.value)?.name??this.value;return c`
      ${this.label?c`<label for="open">${this.label}</label>`:m}
      <button id="open" @click=${()=>this.find("")}>
        <span class="grow truncate">${e||this.placeholder}</span>${w(Ut)}
      </button>
      ${this.search===void 0?m:this.renderList(this.search)}`}renderList(e){let t=(Le(this.engine)??[]).filter(n=>!dt(n)&&Y(e,n.name,n.category,...n.tags));return c`
      <hc-dialog wide heading=${this.placeholder} @close=${()=>this.find(void 0)}>
        <div class="stack">
          <input type="search" autofocus aria-label="Search" placeholder="Search" @input=${n=>this.find(W(n))} />
          <div class="grid">
            ${t.map(n=>c`<button class="tile" aria-pressed=${n.id===this.value} title=${n.unavailable??n.description}
                ?disabled=${!!n.unavailable} @click=${()=>this.choose(n)}>
                <hc-thumbnail effect=${n.id}></hc-thumbnail><span class="truncate">${n.name}</span>
              </button>`)}
          </div>
        </div>
      </hc-dialog>`}};Xe.styles=[E,Zt,$`
      :host { display: flex; flex-direction: column; gap: 4px; }
      label { font-size: 13px; font-weight: 550; }
      #open { padding: 0 9px 0 12px; font-weight: 400; text-align: left; }
      #open svg { color: var(--hc-muted); }
      .stack { height: 70dvh; }
      .grid { --column: 140px; gap: 10px; }
    `],p([g()],Xe.prototype,"label",2),p([g()],Xe.prototype,"placeholder",2),p([g()],Xe.prototype,"value",2),p([g({attribute:!1})],Xe.prototype,"set",2),p([b()],Xe.prototype,"search",2),Xe=p([v("hc-effect-picker")],Xe);var kn={image:{label:"Picture",icon:Kt},animation:{label:"Animation",icon:Ar},video:{label:"Video",icon:Kr},stream:{label:"Stream",icon:ts},camera:{label:"Camera",icon:ss}};function Tt(s){return s.query("list_assets").value?.assets}function Li(s,i){return Tt(s)?.find(e=>e.id===i)}function Yc(s){let i=Math.max(Math.round(s),1);return`${Math.floor(i/60)}:${String(i%60).padStart(2,"0")}`}function zi({kind:s,width:i,height:e,duration_s:t,origin:n,entity_id:r}){let o=i&&`${i} \xD7 ${e}`;return te(kn[s].label,n??r??(t?Yc(t):o))}var Bi=(s,i)=>{let e=s._$AN;if(e===void 0)return!1;for(let t of e)t._$AO?.(i,!1),Bi(t,i);return!0},Rs=s=>{let i,e;do{if((i=s._$AM)===void 0)break;e=i._$AN,e.delete(s),s=i}while(e?.size===0)},sa=s=>{for(let i;i=s._$AM;s=i){let e=i._$AN;if(e===void 0)i._$AN=e=new Set;else if(e.has(s))break;e.add(s),el(i)}};function Qc(s){this._$AN!==void 0?(Rs(this),this._$AM=s,sa(this)):this._$AM=s}function Vc(s,i=!1,e=0){let t=this._$AH,n=this._$AN;if(n!==void 0&&n.size!==0)if(i)if(Array.isArray(t))for(let r=e;r<t.length;r++)Bi(t[r],!1),Rs(t[r]);else t!=null&&(Bi(t,!1),Rs(t));else Bi(this,s)}var el=s=>{s.type==zt.CHILD&&(s._$AP??=Vc,s._$AQ??=Qc)},ri=class extends ct{constructor(){super(...arguments),this._$AN=void 0}_$AT(i,e,t){super._$AT(i,e,t),sa(this),this.isConnected=i._$AU}_$AO(i,e=!0){i!==this.isConnected&&(this.isConnected=i,i?this.reconnected?.():this.disconnected?.()),e&&(Bi(this,i),Rs(this))}setValue(i){if(nr(this._$Ct))this._$Ct._$AI(i,this);else{let e=[...this._$Ct._$AH];e[this._$Ci]=i,this._$Ct._$AI(e,this,0)}}disconnected(){}reconnected(){}};var Ns=class{constructor(i){this.G=i}disconnect(){this.G=void 0}reconnect(i){this.G=i}deref(){return this.G}},Is=class{constructor(){this.Y=void 0,this.Z=void 0}get(){return this.Y}pause(){this.Y??=new Promise(i=>this.Z=i)}resume(){this.Z?.(),this.Y=this.Z=void 0}};var na=s=>!sr(s)&&typeof s.then=="function",ra=1073741823,Sn=class extends ri{constructor(){super(...arguments),this._$Cwt=ra,this._$Cbt=[],this._$CK=new Ns(this),this._$CX=new Is}render(...i){return i.find(e=>!na(e))??Me}update(i,e){let t=this._$Cbt,n=t.length;this._$Cbt=e;let r=this._$CK,o=this._$CX;this.isConnected||this.disconnected();for(let a=0;a<e.length&&!(a>this._$Cwt);a++){let l=e[a];if(!na(l))return this._$Cwt=a,l;a<n&&l===t[a]||(this._$Cwt=ra,n=0,Promise.resolve(l).then(async h=>{for(;o.get();)await o.get();let d=r.deref();if(d!==void 0){let u=d._$Cbt.indexOf(l);u>-1&&u<d._$Cwt&&(d._$Cwt=u,d.setValue(h))}}))}return Me}disconnected(){this._$CK.disconnect(),this._$CX.pause()}reconnected(){this._$CK.reconnect(this),this._$CX.resume()}},oa=Oe(Sn);var En=new Map,aa=Promise.resolve();function tl(s,i){let e=`${s.session} ${i}`,t=En.get(e)??aa.then(()=>s.call("get_asset_picture",{asset:i})).then(({data:n})=>`data:image/webp;base64,${n}`).catch(()=>{});return En.has(e)||(aa=t),En.set(e,t),t}var oi=class extends x{constructor(){super(...arguments);this.asset=""}render(){let e=Li(this.engine,this.asset),t=w(kn[e?.kind??"image"].icon);if(!e||e.kind==="camera")return t;let n=Math.max(e.width??0,e.height??0)<=128,r=tl(this.engine,e.id).then(o=>o?c`<img alt="" class=${n?"art":""} src=${o} />`:t);return oa(r,t)}};oi.styles=[E,$`
      :host { position: relative; display: grid; place-items: center; overflow: hidden; color: #8d8d9c; background: var(--hc-night); }
      img { position: absolute; width: 100%; height: 100%; object-fit: var(--fit, cover); }
      .art { image-rendering: pixelated; }
      svg.icon { width: min(50%, 40px); height: auto; }
    `],p([g()],oi.prototype,"asset",2),oi=p([v("hc-asset-picture")],oi);var il=4096,Ct=class extends x{constructor(){super(...arguments);this.isOpen=!1}choose(e){this.isOpen=!1,this.add(e)}async addPage(){this.isOpen=!1;let t=await $e(this,{heading:"Show a web page",action:"Add",field:{label:"Address",value:"https://",maxLength:il}});t&&this.add({url:t},"set_web_layer")}render(){return c`
      <button @click=${()=>this.isOpen=!0}>${w(Kt)}Add media</button>
      ${this.isOpen?this.renderDialog():m}`}renderDialog(){let e=Tt(this.engine),t=this.engine.can("admin"),n=de(this.engine)?.inputs.screen==="enabled",r=e?.map(o=>c`
        <button class="entry quiet" @click=${()=>this.choose({asset:o.id})}>
          <hc-asset-picture asset=${o.id}></hc-asset-picture>${A(o.name,zi(o))}
        </button>`);return c`
      <hc-dialog heading="Add media" @close=${()=>this.isOpen=!1}>
        <div class="stack">${e?.length===0?c`<p class="empty">There are no pictures or videos yet.</p>`:r}</div>
        <button slot="actions" ?hidden=${!n} @click=${()=>this.choose({screen_region:{}})}>${w(ds)}The screen</button>
        <button slot="actions" ?hidden=${!t} @click=${this.addPage}>${w($s)}A web page</button>
        <button slot="actions" ?hidden=${!t} @click=${()=>C("media")}>Upload…</button>
      </hc-dialog>`}};Ct.styles=[O,$`
      .stack { gap: 2px; margin: 0 -10px; }
      hc-asset-picture { flex: none; width: 72px; height: 45px; border-radius: 8px; }
    `],p([g({attribute:!1})],Ct.prototype,"add",2),p([b()],Ct.prototype,"isOpen",2),Ct=p([v("hc-add-media")],Ct);var sl={loop:"Start again",ping_pong:"Go back and forth",none:"Stop"},nl={live:"Follow the page",snapshot:"Take one picture"},rl={x:"Left",y:"Top",width:"Part's width",height:"Part's height"};function ol(s,i){return c`
    <hc-switch label="Play" .value=${s.auto_play} .set=${e=>i({auto_play:e})}></hc-switch>
    <hc-slider label="Speed" min="0" max="4" step="0.05" unit="×" .value=${s.speed} .set=${e=>i({speed:e})}></hc-slider>
    <div class="pair">
      <hc-select label="At the end" .options=${N(sl)} .value=${s.loop_mode} .set=${e=>i({loop_mode:e})}></hc-select>
      ${G("Start at (seconds)",s.start_offset_secs,e=>i({start_offset_secs:e}))}
    </div>`}function ca(s,i,e=!1){let t=Object.entries(rl).map(([n,r])=>{let[o,a]=n.length===1?[0,98]:[2,100];return c`<hc-slider label=${r} min=${o} max=${a} step="1" unit="%" ?disabled=${e}
      .value=${Math.round(Number(s[n])*100)}
      .set=${l=>i({...s,[n]:l/100})}></hc-slider>`});return c`<div class="pair">${t}</div>`}var la={media:{name:({asset_id:s},i)=>Li(i,s)?.name??"Media",picture:({asset_id:s})=>c`<hc-asset-picture class="emblem" asset=${`${s}`}></hc-asset-picture>`,adder:s=>c`<hc-add-media .add=${s}></hc-add-media>`,editor({asset_id:s,playback:i},e,t){let n=Tt(t),r=Li(t,s),o=n?.map(({id:l,name:h})=>({value:l,label:h}))??[],a=r?.kind==="animation"||r?.kind==="video";return c`
        <hc-select label="Media" .options=${o} .value=${s} .set=${l=>e({asset:l})}></hc-select>
        ${R(n&&!r?"What this layer showed has been deleted.":r?.problem)}
        ${a?ol(i,l=>e({playback:l})):m}`}},screen_region:{name:()=>"Screen",picture:()=>U(ds),adder:()=>m,editor:({viewport:s},i)=>ca(s,e=>i({screen_region:e}))},web_viewport:{name:({url:s})=>`${s}`.replace(/^.*\/\//,""),picture:()=>U($s),adder:()=>m,editor({url:s,viewport:i,render:e},t,n){let r=a=>t(a,"set_web_layer"),o=!n.can("admin");return c`
        ${R(n.lights?.output.media_problems[`${s}`])}
        <div class="pair">
          <hc-text label="Address" placeholder="${s}/…" ?disabled=${o} .set=${a=>a&&r({url:a})}></hc-text>
          <hc-select label="Updates" .options=${N(nl)} .value=${e} ?disabled=${o} .set=${a=>r({render:a})}></hc-select>
        </div>
        ${ca(i,a=>r({viewport:a}),o)}`}}};var ai={effect:{name:({effect_id:s=""},i)=>He(i,s)?.name??s,picture:({effect_id:s="",controls:i})=>c`<hc-thumbnail class="emblem" effect=${s} .palette=${i?.palette?.value}></hc-thumbnail>`,adder:s=>c`<hc-effect-picker class="grow" placeholder="Add an effect" .set=${i=>s({effect:i})}></hc-effect-picker>`,editor({effect_id:s,controls:i,control_bindings:e={}},t,n){let r=He(n,s),o=r?.controls.map(({id:a})=>a).filter(a=>!e[a]);return c`
        <hc-effect-picker label="Effect" .value=${s} .set=${a=>a===s||t({effect:a})}></hc-effect-picker>
        <hc-controls .effect=${r} .values=${i} .only=${o}
          .set=${(a,l)=>t({controls:{[a]:l}})}></hc-controls>`}},color_fill:{name:()=>"Colour",picture:({rgba:s=[]})=>c`<span class="emblem" style="background: ${Qe(s)}"></span>`,adder:s=>c`<button @click=${()=>s({color:"#ff8a3d",opacity:.5})}>${w(Ir)}Add a colour</button>`,editor:({rgba:s=[]},i)=>c`<hc-color label="Colour" .value=${Qe(s)} .set=${e=>i({color:e})}></hc-color>`},...la};function Ds({name:s,source:i},e){return s??ai[i.type]?.name(i,e)??"Layer"}var _n={alpha:"Normal",replace:"Replace",add:"Add",screen:"Screen",multiply:"Multiply",overlay:"Overlay",soft_light:"Soft light",color_dodge:"Colour dodge",difference:"Difference",tint:"Tint",luma_reveal:"Reveal where bright"},al=["cover","contain","stretch","tile","mirror"],cl=["brightness","saturation","hue_shift","contrast","tint_strength"],ll={anchor:{x:.5,y:.5},scale:[1,1],rotation:0,fit:"cover"},pl={brightness:1,saturation:1,hue_shift:0,contrast:0,tint_strength:0},Mt=class extends x{constructor(){super(...arguments);this.change=(e,t="update_layer")=>this.edit(t,e)}async rename(e){let{edit:t}=this,n=await De(this,"layer",e);n&&await t("update_layer",{name:n})}async discard(e){let{edit:t}=this,n={heading:`Remove the layer \u201C${e}\u201D?`,action:"Remove",danger:!0};await H(this,n)&&await t("remove_layer")}slider(e,t,n){let{label:r,min:o,max:a,unit:l,factor:h}=Ms[e],d=this.layer.bindings?.some(({target:u})=>u===e)??!1;return c`<hc-slider label=${d?`${r} (bound)`:r} min=${o} max=${a} step="1" unit=${l} ?disabled=${d}
      .value=${Math.round(Number(t)*h)} .set=${u=>n(u/h)}></hc-slider>`}render(){let{source:e,blend:t,opacity:n}=this.layer,r=Ds(this.layer,this.engine);return c`
      <section class="card list">
        <div class="stack">
          <div class="row">
            <h2 class="grow truncate">${r}</h2>
            ${_(Ie,"Rename layer",()=>this.rename(r))}
            ${_(pe,"Remove layer",()=>this.discard(r))}
          </div>
          <div class="pair">
            <hc-select label="Blend" .options=${N(_n)} .value=${t} .set=${o=>this.change({blend:o})}></hc-select>
            ${this.slider("opacity",n,o=>this.change({opacity:o}))}
          </div>
        </div>
        <div class="stack">${ai[e.type]?.editor(e,this.change,this.engine)}</div>
        <details><summary>Transform</summary>${this.renderTransform()}</details>
        <details><summary>Adjust</summary>${this.renderAdjust()}</details>
        <hc-bindings .layer=${this.layer} .edit=${this.edit}></hc-bindings>
      </section>`}renderTransform(){let{anchor:e,scale:t,rotation:n,fit:r}=this.layer.transform,o=a=>this.change({transform:a});return c`
      <div class="stack">
        <div class="pair">
          <hc-slider label="Across" .value=${e.x} .set=${a=>o({anchor:{...e,x:a}})}></hc-slider>
          <hc-slider label="Down" .value=${e.y} .set=${a=>o({anchor:{...e,y:a}})}></hc-slider>
          ${this.slider("scale_x",t[0],a=>o({scale:t.with(0,a)}))}
          ${this.slider("scale_y",t[1],a=>o({scale:t.with(1,a)}))}
          ${this.slider("rotation",n,a=>o({rotation:a}))}
          <hc-select label="Fit" .options=${N(al)} .value=${r} .set=${a=>o({fit:a})}></hc-select>
        </div>
        <button aria-label="Reset transform" @click=${()=>o(ll)}>Reset</button>
      </div>`}renderAdjust(){let{adjust:e}=this.layer,t=n=>this.change({adjust:n});return c`
      <div class="stack">
        <div class="pair">
          ${cl.map(n=>this.slider(n,e[n],r=>t({[n]:r})))}
          <hc-color label="Tint" .value=${Qe(e.tint)} .set=${n=>t({tint:[...Fo(n),1]})}></hc-color>
        </div>
        <button aria-label="Reset adjustments" @click=${()=>t(pl)}>Reset</button>
      </div>`}};Mt.styles=[O,$`
      .list > .stack { padding-block: 16px; }
      .list > .stack:first-child { padding-top: 0; }
      .pair { grid-template-columns: 1fr 1fr; }
      .pair hc-select + hc-slider { gap: 9px; }
      details button { align-self: flex-end; }
    `],p([g({attribute:!1})],Mt.prototype,"layer",2),p([g({attribute:!1})],Mt.prototype,"edit",2),Mt=p([v("hc-layer-editor")],Mt);function On({name:s,segment:i,first:e,last:t}){return e===void 0?s:`${s} (${i??`${e} to ${t}`})`}function pa(s,i,e,t){return s.members.filter(({device_id:n})=>n===i).map(({first:n=0,last:r=1/0})=>Math.min(r+1,e+t)-Math.max(n,e)).reduce((n,r)=>n+Math.max(r,0),0)}var Ue=class extends x{constructor(){super(...arguments);this.zones=[];this.search="";this.range={device:"",first:0,last:19}}assign(e,t){let n=[e],r=this.zones.find(({role:o})=>o==="primary");return!t&&this.zone.id===r?.id?this.edit("unassign_leds",{members:n}):this.edit("assign_leds",{zone:t?this.zone.id:r?.id,members:n})}renderChoice(e,t,n,r){let o=pa(this.zone,t.device,n,r),a=this.zones.filter(l=>l.id!==this.zone.id&&l.role==="custom"&&pa(l,t.device,n,r));return c`
      <label class="item ${t.segment?"segment":""}">
        <input type="checkbox" .checked=${o===r} .indeterminate=${Ae(o>0&&o<r)}
          @change=${l=>this.assign(t,l.target.checked)} />
        ${A(e,te(B(r,"LED"),...a.map(l=>`in ${l.name}`)))}
      </label>`}render(){let t=(this.ask("get_devices",{},"set_up")?.devices??[]).filter(({led_count:o})=>o).sort(fe),n=t.filter(({name:o})=>Y(this.search,o)).map(({id:o,name:a,led_count:l,segment_list:h})=>[this.renderChoice(a,{device:o},0,l),(h.length>1?h:[]).map(d=>this.renderChoice(d.name,{device:o,segment:d.name},d.start,d.count))]),r=()=>this.dispatchEvent(new Event("close"));return c`
      <hc-dialog heading="LEDs of ${this.zone.name}" @close=${r}>
        <div class="stack">
          ${ke("Search devices",this.search,o=>this.search=o)}
          <div class="stack choices">${n.length?n:c`<p class="empty">No device matches.</p>`}</div>
          <details><summary>Part of a device</summary>${this.renderRanges(t)}</details>
        </div>
        <button slot="actions" class="primary" @click=${r}>Done</button>
      </hc-dialog>`}renderRanges(e){let t=r=>o=>this.range={...this.range,[r]:o},n=this.zone.members.map(r=>{let{device_id:o,segment:a,first:l,last:h}=r;if(a||l===void 0)return m;let d=On(r);return c`<div class="row">${A(d)}${_(le,`Take out ${d}`,()=>this.assign({device:o,first:l,last:h},!1))}</div>`});return c`
      <div class="stack">
        ${n}
        <hc-select label="Device" .options=${e.map(({id:r,name:o})=>({value:r,label:o}))} .value=${this.range.device} .set=${t("device")}></hc-select>
        <div class="pair">
          ${G("First LED, from 0",this.range.first,t("first"))}${G("Last LED",this.range.last,t("last"))}
        </div>
        <button ?disabled=${!this.range.device} @click=${()=>this.assign(this.range,!0)}>Add these LEDs</button>
      </div>`}};Ue.styles=[O,$`
      :host { display: contents; }
      .choices { max-height: 44dvh; padding: 4px; gap: 10px; overflow: auto; }
      label { cursor: pointer; }
      label input { flex: none; width: 18px; height: 18px; margin: 0; }
      .segment { padding-left: 30px; }
    `],p([g({attribute:!1})],Ue.prototype,"zone",2),p([g({attribute:!1})],Ue.prototype,"zones",2),p([g({attribute:!1})],Ue.prototype,"edit",2),p([b()],Ue.prototype,"search",2),p([b()],Ue.prototype,"range",2),Ue=p([v("hc-zone-members")],Ue);var da=6,st=class extends x{constructor(){super(...arguments);this.place=1/0;this.isAssigning=!1;this.copiedIds={};this.edit=async(e,t={})=>{if(!this.scene?.is_default){let a=await this.act("leave_scene");if(!a)return;Object.assign(this.copiedIds,a.ids);let l=this.lights.output.activation.count;a.left&&(this.origin={id:a.left.id,activation:l})}let[n,r]=[t.zone,t.layer].map(a=>this.copiedIds[`${a}`]??a),o=["update_layer","update_zone"].includes(e)||void 0;return this.act(e,{...t,zone:n,layer:r,brief:o})}}get scene(){let e=this.ask("get_scene",{brief:!0}),t=this.ask("get_scene",{},"members");if(!e||!t)return;let n=({id:a,role:l})=>l==="primary"?l:a,r=new Map(t.zones.map(a=>[n(a),a.members])),o=e.zones.map(a=>({...a,members:r.get(n(a))??[]}));return{...e,zones:o}}showZone(e){this.zoneId=e,this.place=1/0}async createZone(){let n=await $e(this,{heading:"New zone",text:"A zone is a set of LEDs with a look of its own.",action:"Create",field:{label:"Zone name"}}),r=n&&await this.edit("create_zone",{name:n});r&&(this.showZone(r.zone.id),this.isAssigning=!0)}async renameZone({id:e,name:t}){let n=await De(this,"zone",t);n&&await this.edit("update_zone",{zone:e,name:n})}async deleteZone({id:e,name:t}){let n=`Delete the zone \u201C${t}\u201D?`;await H(this,{heading:n,text:"Its layers are deleted, and its LEDs go back to Primary. Saved scenes keep theirs.",action:"Delete",danger:!0})&&await this.edit("delete_zone",{zone:e})}render(){let{scene:e}=this,t=e?.zones.filter(({role:u})=>u!=="display")??[],n=t.find(({id:u})=>u===this.zoneId)??t[0];if(!e||!n)return m;let r=Math.min(this.place,n.layers.length-1),o=n.layers[r],a=this.engine.can("admin"),h=e.is_default&&this.origin?.activation===this.lights.output.activation.count?this.lights.scenes[this.origin?.id??""]:void 0,d=(u,f)=>this.edit(u,{zone:n.id,layer:o?.id,...f});return c`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Layers</h1>
          ${a&&h?c`<button @click=${()=>Cs(this,h.name)}><span class="truncate">Save over ${h.name}</span></button>`:m}
          <button class="primary" ?hidden=${!a} @click=${()=>si(this)}>Save as scene</button>
        </header>
        <p class="muted truncate subtitle">${e.is_default?h?`A copy of ${h.name}, which stays as it was saved.`:"What is showing now.":`Changes go to a copy, not to ${e.name}.`}</p>
        ${this.renderNotices()}
        <nav class="row wrap" aria-label="Zones">
          ${t.map(u=>c`<button class="chip" aria-pressed=${u===n} @click=${()=>this.showZone(u.id)}><span class="truncate">${u.name}</span></button>`)}
          <button class="chip quiet" ?hidden=${!a} @click=${this.createZone}>${w(D)}New zone</button>
        </nav>
        <div class="columns">
          <div class="stack in-view">
            ${Object.keys(this.lights.devices).length?c`<hc-room></hc-room>`:m}
            ${this.renderStack(n,r)}
          </div>
          <div class="stack">
            ${o&&Z(`${n.name} ${r}`,c`<hc-layer-editor .layer=${o} .edit=${d}></hc-layer-editor>`)}
            ${a?Z(n.name,this.renderZone(n)):m}
          </div>
        </div>
      </div>
      ${this.isAssigning&&n.id===(this.zoneId??n.id)?c`<hc-zone-members .zone=${n} .zones=${t} .edit=${this.edit} @close=${()=>this.isAssigning=!1}></hc-zone-members>`:m}`}renderNotices(){let{playlist:e,hidden_devices:t=[]}=de(this.engine)??{},n=t.filter(({reason:a})=>a==="covered"),r={lights:n.map(({id:a})=>({device:a,effect:"Follow scene"}))},o=(a,l,h,d)=>c`<div class="notice warning row"><p class="grow">${a}</p><button @click=${()=>this.act(h,d)}>${l}</button></div>`;return[e?o(`The playlist ${e.name} will replace this look.`,"Stop it","stop_playlist"):m,this.lights.output.light.on?m:o("The lights are off.","Turn on","set_light",{on:!0}),n.length?o(`A look of its own hides these layers on ${ha(n.map(({name:a})=>a))}.`,"Show layers","set_lights",r):m]}renderStack({id:e,layers:t},n){let r=async(a,l="add_layer")=>{await this.edit(l,{zone:e,...a})&&(this.place=1/0)},o=(a,l)=>{let{source:h,enabled:d,blend:u,opacity:f,bindings:k=[]}=a,S=Ds(a,this.engine),M=me=>this.edit("update_layer",{zone:e,layer:a.id,...me}),ne=async me=>{await M({index:l-me})&&(this.place=l-me)},q=k.length+Object.keys(h.control_bindings??{}).length,ot=te(d?_n[u]:"Hidden",`${Math.round(f*100)}%`,q&&B(q,"binding"));return c`
        <div class="row layer ${d?"":"hidden"}" role="listitem" aria-label=${S} aria-current=${l===n}>
          <button class="entry bare grow" @click=${()=>this.place=l}>${ai[h.type]?.picture(h)}${A(S,ot)}</button>
          ${t.length>1?_s(t.length-1-l,t.length,ne):m}
          ${_(d?os:rs,d?"Hide":"Show",()=>M({enabled:!d}))}
        </div>`};return c`
      <section class="card stack">
        ${t.length?m:we(ls,"This zone is dark","Add an effect or a colour. Stack more on top, and blend them.")}
        <div role="list" aria-label="Layers, from the top" ?hidden=${!t.length}>${t.map(o).reverse()}</div>
        <div class="row wrap">${Object.values(ai).map(a=>a.adder(r))}</div>
      </section>`}renderZone(e){let t=r=>this.edit("update_zone",{zone:e.id,...r}),n=()=>{this.zoneId=e.role==="custom"?e.id:void 0,this.isAssigning=!0};return c`
      <section class="card stack" aria-label="Zone">
        <div class="row">
          <h2 class="grow truncate">Zone: ${e.name}</h2>
          ${e.role==="custom"?[_(Ie,"Rename zone",()=>this.renameZone(e)),_(pe,"Delete zone",()=>this.deleteZone(e))]:m}
          <hc-switch title="Zone on" .value=${e.enabled} .set=${r=>t({enabled:r})}></hc-switch>
        </div>
        <hc-slider label="Zone brightness" .value=${e.brightness} .set=${r=>t({brightness:r})}></hc-slider>
        <div class="item">
          <p class="grow muted">${ha(e.members.map(On))||"No LEDs yet"}</p>
          <button @click=${n}>Choose LEDs</button>
        </div>
      </section>`}};st.styles=[O,$`
      hc-room { border-radius: var(--hc-radius); }
      header.row { flex-wrap: nowrap; }
      header h1.grow { flex: 1 0 auto; }
      header button { min-width: 0; max-width: 260px; white-space: nowrap; }
      header .primary { flex: none; }
      .subtitle { margin-top: -12px; }
      @container studio (min-width: 830px) { .in-view { position: sticky; top: var(--hc-gap); } }
      .notice.row { padding-block: 6px; padding-right: 6px; }
      [role="list"] { margin: -8px -8px 0; }
      .layer { gap: 0; padding: 8px 4px 8px 8px; border-radius: var(--hc-radius-small); }
      .layer[aria-current="true"] { background: var(--hc-accent-soft); }
      .hidden .entry { opacity: 0.5; }
      hc-effect-picker.grow { flex: 1 0 200px; }
    `],p([b()],st.prototype,"zoneId",2),p([b()],st.prototype,"place",2),p([b()],st.prototype,"isAssigning",2),p([b()],st.prototype,"origin",2),st=p([v("hc-layers-view")],st);function ha(s){let i=s.length-da;return s.slice(0,da).join(", ")+(i>0?` and ${i} more`:"")}var An=new WeakMap,ma=Oe(class extends ri{render(s){return m}update(s,[i]){let e=i!==this.G;return e&&this.rt(void 0),(e||this.lt!==this.ct)&&(this.G=i,this.ht=s.options?.host,this.rt(this.ct=s.element)),m}rt(s){if(this.G!==void 0)if(this.isConnected||(s=void 0),typeof this.G=="function"){let i=this.ht??globalThis,e=An.get(i);e===void 0&&(e=new WeakMap,An.set(i,e)),e.get(this.G)!==void 0&&this.G.call(this.ht,void 0),e.set(this.G,s),s!==void 0&&this.G.call(this.ht,s)}else this.G.value=s}get lt(){return typeof this.G=="function"?An.get(this.ht??globalThis)?.get(this.G):this.G?.value}disconnected(){this.lt===this.ct&&this.rt(void 0)}reconnected(){this.rt(this.ct)}});var Fi=class extends x{render(){return c`
      <div class="leds"><hc-thumbnail effect="plasma"></hc-thumbnail></div>
      <h1>No lights yet</h1>
      ${this.engine.can("admin")?this.renderWays():c`<p class="muted">An administrator can add them.</p>`}`}renderWays(){let i=Object.keys(this.lights.found).length;return c`
      <p class="muted">${i?`${B(i,"device")} found, ready to add.`:"Add a strip, a bulb or a keyboard, or look around first with virtual ones."}</p>
      <div class="row wrap">
        <button class="primary" @click=${()=>C("devices")}>${w(D)}Add a device</button>
        <button @click=${()=>this.act("add_demo_room")}>${w(fs)}Try the demo room</button>
        <button @click=${()=>C("import")}>${w(as)}Import a set-up</button>
      </div>`}};Fi.styles=[E,$`
      :host { display: flex; flex-direction: column; align-items: center; gap: 12px; padding: 12vh 20px 40px; text-align: center; }
      .leds { margin-bottom: 16px; padding: 16px; border-radius: 24px; background: var(--hc-night); }
      hc-thumbnail { width: 288px; mask: radial-gradient(circle, #000 5px, transparent 6px) 0 0 / 16px 16px; }
      .row { justify-content: center; margin-top: 10px; }
    `],Fi=p([v("hc-welcome")],Fi);var P={x:640,y:480},nt=["x","y"],ve=Math.PI/180,y=(s,i=s)=>({x:s,y:i}),I=(s,i)=>y(s.x+i.x,s.y+i.y),F=(s,i)=>y(s.x-i.x,s.y-i.y),j=(s,i)=>y(s.x*i.x,s.y*i.y),Ee=(s,i)=>y(s.x/i.x,s.y/i.y),oe=(s,i,e=.5)=>I(s,j(F(i,s),y(e))),X=(s,i)=>Math.hypot(s.x-i.x,s.y-i.y),se=(s,i)=>Math.atan2(i.y-s.y,i.x-s.x),ie=(s,i,e)=>Math.min(Math.max(s,i),e),ci=s=>y(ie(s.x,0,P.x),ie(s.y,0,P.y));function ge({x:s,y:i},e){let[t,n]=[Math.cos(e),Math.sin(e)];return y(s*t-i*n,s*n+i*t)}function V(s,i){return I(s.centre,ge(j(F(i,y(.5)),s.size),s.angle))}var Pn=[y(0,0),y(1,0),y(1,1),y(0,1)];function ji(s){return Pn.map(i=>V(s,i))}function ee(s){let[i,e]=[y(1/0),y(-1/0)];for(let t of s)for(let n of nt)i[n]=Math.min(i[n],t[n]),e[n]=Math.max(e[n],t[n]);return{centre:oe(i,e),size:F(e,i),angle:0}}function li(s,i,e=0){let t=ge(F(i,s.centre),-s.angle);return nt.every(n=>Math.abs(t[n])<=s.size[n]/2+e)}function Xi(s){return s.slice(1).map((i,e)=>[s[e],i])}function Je(s,i){let e=[-1,1/0];return s.forEach((t,n)=>{let r=i(t);r<e[1]&&(e=[n,r])}),e}function Ls(s,[i,e]){let t=ge(F(s,i),-se(i,e));return Math.hypot(t.x-ie(t.x,0,X(i,e)),t.y)}function Rt(s){return i=>I(i,s)}function Nt(s,i){return e=>I(i,ge(F(e,i),s))}function $t(s,i,e=0){return t=>I(i,ge(j(ge(F(t,i),-e),s),e))}var Cn=["top_left","top_right","bottom_right","bottom_left"],Ui=["top","right","bottom","left"],Bs=256,zs=16,Tn=64;function T(s){switch(s.type){case"matrix":return s.width*s.height;case"perimeter_loop":return s.top+s.right+s.bottom+s.left;case"concentric_rings":return s.rings.reduce((i,e)=>i+e.count,0);case"custom":return s.positions.length;case"point":return 1;default:return s.count}}var pi=(s,i)=>Array.from({length:s},(e,t)=>i(t));function ua(s,i){let e=s.start_angle+i*Math.PI*(s.direction==="clockwise"?2:-2);return y(.5+Math.cos(e)*s.radius/2,.5+Math.sin(e)*s.radius/2)}function dl(s){return pi((s.length-1)*zs+1,i=>{let[e,t]=[Math.floor(i/zs),i%zs/zs],n=[((2-t)*t-1)*t,(3*t-5)*t*t+2,((4-3*t)*t+1)*t,(t-1)*t*t],r=y(0);return n.forEach((o,a)=>{let l=s[Math.min(Math.max(e+a-1,0),s.length-1)];r.x+=l.x*o/2,r.y+=l.y*o/2}),r})}function hl(s){let i=Cn.indexOf(s.start_corner),e=s.direction==="clockwise",t=0;return pi(5,n=>{let r=(i+(e?n:4-n))%4;return n&&(t+=s[Ui[e?(r+3)%4:r]??"top"]),{at:Pn[r],led:t}})}function Fs(s,i){switch(s.type){case"strip":{let e=s.direction.includes("left")?[y(0,.5),y(1,.5)]:[y(.5,0),y(.5,1)];return/^(right|bottom)/.test(s.direction)&&e.reverse(),e.map((t,n)=>({at:t,led:n*s.count}))}case"path":{let e=s.smooth?dl(s.corners):s.corners,t=0,n=e.map((r,o)=>(t+=X(j(r,i),j(e[o-1]??r,i)),t));return e.map((r,o)=>({at:r,led:(n[o]??0)/(t||1)*s.count}))}case"ring":return pi(Tn+1,e=>({at:ua(s,e/Tn-.5/(s.count||1)),led:e/Tn*s.count}));case"perimeter_loop":return hl(s);default:return}}function Mn(s,i){let e=Xi(s).filter(([n,r])=>r.led>n.led),t=0;return i.map(n=>{for(;t<e.length-1&&(e[t]?.[1].led??0)<n;)t++;let[r,o]=e[t]??[];return!r||!o?s[0]?.at:oe(r.at,o.at,(n-r.led)/(o.led-r.led))})}function Rn(s,i){switch(s.type){case"matrix":return pi(T(s),e=>{let t=Math.floor(e/s.width),[n,r]=[(e%s.width+.5)/s.width,(t+.5)/s.height],o=(s.serpentine&&t%2===1)!==s.start_corner.includes("right");return y(o?1-n:n,s.start_corner.includes("bottom")?1-r:r)});case"ring":return pi(s.count,e=>ua(s,e/s.count));case"concentric_rings":return s.rings.flatMap(e=>Rn(e,i));case"custom":return s.positions;case"point":return[y(.5)];default:return Mn(Fs(s,i)??[],pi(T(s),e=>e+.5))}}function fa(s,i){let[e,t]=i==="x"?["left","right"]:["top","bottom"],n=l=>l.replace(/left|right|top|bottom/g,h=>({[e]:t,[t]:e})[h]??h),r=l=>({...l,[i]:1-l[i]}),o=l=>l==="clockwise"?"counter_clockwise":"clockwise",a=l=>({...l,start_angle:((i==="x"?Math.PI:0)-l.start_angle)%(2*Math.PI),direction:o(l.direction)});switch(s.type){case"strip":return{...s,direction:n(s.direction)};case"path":return{...s,corners:s.corners.map(r)};case"custom":return{...s,positions:s.positions.map(r)};case"matrix":return{...s,start_corner:n(s.start_corner)};case"ring":return a(s);case"concentric_rings":return{...s,rings:s.rings.map(a)};case"perimeter_loop":{let l={[e]:s[t],[t]:s[e]},h=n(s.start_corner);return{...s,...l,start_corner:h,direction:o(s.direction)}}default:return s}}var Nn=12,ga=4;function di(s){let i=new WeakMap;return e=>(i.has(e)||i.set(e,s(e)),i.get(e))}var ye=di(s=>({centre:j(s.position,P),size:j(s.size,P),angle:s.rotation})),he=di(s=>{let i=ye(s),e=Rn(s.topology,i.size).map(t=>V(i,t));return s.reversed?e.reverse():e}),_e=di(s=>{let[i,e]=[ye(s),T(s.topology)],t=Fs(s.topology,i.size)?.map(({at:n,led:r})=>({at:V(i,n),led:s.reversed?e-r:r}));return s.reversed?t?.reverse():t}),ae=di(s=>_e(s)?.map(({at:i})=>i)??ji(ye(s))),hi=di(s=>ee(ae(s)));function In({x:s,y:i}){let e=t=>Math.round(ie(t,0,1)*1e5)/1e5;return y(e(s),e(i))}function mi(s,{centre:i,size:e,angle:t}){return{...s,position:In(Ee(i,P)),size:In(Ee(y(Math.max(e.x,ga),Math.max(e.y,ga)),P)),rotation:Math.round(Math.atan2(Math.sin(t),Math.cos(t))*1e6)/1e6+0}}function ui(s,i){let e=ye(s),t=i(e.centre),n=d=>i(I(e.centre,ge(d,e.angle))),[r,o]=[n(y(1,0)),n(y(0,1))],a=j(e.size,y(X(t,r),X(t,o))),l=se(t,r),{topology:h}=s;if(Math.sin(se(t,o)-l)<0){let d=Math.cos(l)<0;h=fa(h,d?"x":"y"),d&&(l+=Math.PI)}return mi({...s,topology:h},{centre:t,size:a,angle:l})}function fi(s,i,e,t){let n={type:"strip",count:t,direction:"left_to_right"},r=y(X(i,e),Nn),{centre:o}=ee([i,e]);return mi({...s,topology:n},{centre:o,size:r,angle:se(i,e)})}function va(s,i,e){let t=i.map(ci),n=ee(t),r=y(Math.max(n.size.x,Nn),Math.max(n.size.y,Nn)),o=t.map(a=>In(I(Ee(F(a,n.centre),r),y(.5))));return mi({...s,topology:e(o)},{...n,size:r})}function js(s,i,e,t=!1){let[n,r,o]=i;return n&&r&&!o?fi(s,ci(n),ci(r),e):va(s,i,a=>({type:"path",count:e,corners:a,smooth:t}))}function Ji(s,i){return va(s,i,e=>({type:"custom",positions:e}))}var L=di(s=>{let[i,e]=[s.topology,ye(s)],t=n=>n.map(r=>V(e,r));return i.type==="path"?t(i.corners):i.type==="custom"?t(i.positions):i.type!=="strip"?[]:t(Fs(i,e.size)?.map(({at:n})=>n)??[])});function gi(s,i){let e=s.topology;return e.type==="custom"?Ji(s,i):js(s,i,T(e),e.type==="path"&&e.smooth)}var Ki=2e4,Us=256,ml=10,ya=1;function Dn(s){return Array.from({length:s},(i,e)=>e+1).filter(i=>s%i===0)}function ba(s,i){let[e,t]=[ye(s),T(s.topology)],n=Math.min(e.size.x,e.size.y)<30,r=Math.max(e.size.x,e.size.y),o=ie(n?r/3:r,60,P.y),a=(h,d)=>mi({...s,topology:h},{...e,size:d,angle:n?0:e.angle}),l={start_corner:"top_left",direction:"clockwise"};switch(i){case"strip":return fi(s,V(e,y(0,.5)),V(e,y(1,.5)),t);case"custom":return Ji(s,vi(s,he(s)));case"ring":{let h={count:t,start_angle:-Math.PI/2,direction:"clockwise",radius:1};return a({type:i,...h},y(o))}case"matrix":{let h=Dn(t).findLast(u=>u*u<=t)??1,d={width:t/h,height:h,serpentine:!1,start_corner:"top_left"};return a({type:i,...d},y(o,o*h/d.width))}case"perimeter_loop":{let h=Math.round(t*9/50),d=Math.ceil(t/2-h),u={top:d,right:h,bottom:t-d-2*h,left:h};return a({type:i,...u,...l},y(o,o*9/16))}}}function $a(s,i){let[e,t]=[ye(s),s.topology];if(t.type!=="matrix")return s;let n=T(t)/i,r=Math.sqrt(e.size.x*e.size.y/T(t)),o=Math.min(r,P.x/n,P.y/i),a={...t,width:n,height:i};return mi({...s,topology:a},{...e,size:y(n*o,i*o)})}function xa(s,i,e){let t={...s,[i]:ie(Math.round(e),0,T(s))};for(let n of Ui.toReversed().filter(r=>r!==i))t[n]=Math.max(t[n]+T(s)-T(t),0);return t}function vi(s,i){return s.reversed?i.toReversed():i}function Xs({topology:s}){return s.type==="ring"||s.type==="path"&&s.smooth}function ul(s,i,e){let[t,n]=[_e(s),e-i];if(!t)return Ji(s,vi(s,he(s).slice(i,e)));let r=Math.max(ml,L(s).length),o=Xs(s)?Array.from({length:r-2},(l,h)=>i+n*(h+1)/(r-1)):t.map(({led:l})=>l).filter(l=>l>i+.01&&l<e-.01),a=Mn(t,[i+1e-9,...new Set(o),e]);return js(s,vi(s,a),n,Xs(s))}function wa(s,i){let e=[...i,T(s.topology)];return e.map((t,n)=>ul(s,e[n-1]??0,t))}function ka(s){let i=Xs(s)?[]:(_e(s)??[]).map(({led:e})=>Math.round(e));return[...new Set(i)].filter(e=>e>0&&e<T(s.topology))}function Sa(s){let i={...s[0],reversed:s.every(r=>r.reversed)},e=s.flatMap(he);if(!s.every(_e)){if(e.length<=Ki)return Ji(i,vi(i,e));let r=ee(e);return fi(i,V(r,y(0,.5)),V(r,y(1,.5)),e.length)}let t=[];for(let r of s){let o=vi(r,L(r)),[a,...l]=o.length?o:(_e(r)??[]).map(({at:u})=>u),h=t.at(-1),d=h&&a&&X(h,a)<8*ya;d&&t.pop(),t.push(d?oe(h,a):a,...l)}let n=s.every(Xs);return js(i,vi(i,fl(t,n)),e.length,n)}function fl(s,i){let e=[...s];for(;;){let t=e.map((o,a)=>{let[l,h]=[e[a-1],e[a+1]];return l&&h?Ls(o,[l,h]):1/0}),[n,r]=Je(t,o=>o);if(e.length<=Bs&&(i||r>ya))return e;e.splice(n,1)}}function Ea(s){if(s.length===1)return s.map(t=>({...t,name:""}));let i=new Set(s.map(({name:t})=>t.toLowerCase())),e=new Set([""]);return s.map((t,n)=>{let{name:r}=t;if(e.has(r.toLowerCase())){let o=n+1;for(;i.has(`segment ${o}`);)o++;r=`Segment ${o}`}return i.add(r.toLowerCase()),e.add(r.toLowerCase()),r===t.name?t:{...t,name:r}})}var Ks=s=>s.selected.length,Ln=({only:s})=>s?T(s.piece.topology):0;function Js(s,i,e,t){return{label:s,icon:i,key:e,can:Ks,run:r=>r.frame&&r.move(t(r.frame.centre))}}var ce={undo:{label:"Undo",icon:co,key:"Ctrl+Z",can:({history:s})=>s.canUndo,run:({history:s})=>s.undo()},redo:{label:"Redo",icon:Qr,key:"Ctrl+Shift+Z",can:({history:s})=>s.canRedo,run:({history:s})=>s.redo()},snap:{label:"Snap",icon:jr,key:"G",isOn:({snaps:s})=>s,run(s){s.snaps=!s.snaps,s.say(`Snap ${s.snaps?"on":"off"}`)}},zoomOut:{label:"Zoom out",icon:Jr,key:"-",run:({camera:s})=>s.zoomBy(.8)},zoomIn:{label:"Zoom in",icon:D,key:"+",run:({camera:s})=>s.zoomBy(1.25)},fit:{label:"Fit",icon:Tr,key:"0",run:({camera:s})=>s.fit()},focus:{label:"Zoom to the selection",icon:"",key:"F",can:Ks,run:({camera:s,selected:i})=>s.fit(ee(i.flatMap(({piece:e})=>ae(e))))},turnLeft:Js("Rotate left",eo,"Shift+R",s=>Nt(-90*ve,s)),turnRight:Js("Rotate right",to,"R",s=>Nt(90*ve,s)),flipX:Js("Flip left to right",Mr,"H",s=>$t(y(-1,1),s)),flipY:Js("Flip top to bottom",Rr,"V",s=>$t(y(1,-1),s)),reverse:{label:"Reverse",icon:ys,key:"X",can:Ks,run:s=>s.edit(i=>({...i,reversed:!i.reversed}))},identify:{label:"Identify",icon:Jt,key:"I",can:Ks,run:({signals:s,selected:i})=>s.identify(i)},bend:{label:"Bend",icon:po,key:"B",can:({only:s})=>s&&L(s.piece).length,isOn:({mode:s})=>s?.type==="points",run:s=>s.open(s.mode?.type==="points"?void 0:{type:"points",grip:0})},split:{label:"Split",icon:br,key:"S",can:s=>s.only&&s.only.device.pieces.length<Us&&Ln(s)>1&&(_e(s.only.piece)||Ln(s)<=Ki),isOn:({mode:s})=>s?.type==="cut",run(s){let i=Math.floor(Ln(s)/2);s.open(s.mode?.type==="cut"?void 0:{type:"cut",after:i})}},join:{label:"Join",icon:Fr,key:"J",can:({joinable:s})=>s.length,run:s=>s.join()},sweep:{label:"Sweep across",icon:"",key:"W",run:s=>s.signals.sweep("Across")},sweepDown:{label:"Sweep down",icon:"",key:"Shift+W",run:s=>s.signals.sweep("Down")}};function yi(s,i){i.can&&!i.can(s)||(s.say(i.label),i.run(s))}function Hi(s,i,e=""){return c`
    <button class=${e?"":"icon"} title="${e||i.label} (${i.key})"
      aria-label=${e||i.label} aria-keyshortcuts=${i.key.replace("Ctrl","Control")}
      aria-disabled=${!!(i.can&&!i.can(s))}
      aria-pressed=${i.isOn?.(s)??m}
      @click=${()=>yi(s,i)}>${w(i.icon)}${e}</button>`}var gl={},bi=Oe(class extends ct{constructor(){super(...arguments),this.ot=gl}render(s,i){return i()}update(s,[i,e]){if(Array.isArray(i)){if(Array.isArray(this.ot)&&this.ot.length===i.length&&i.every((t,n)=>t===this.ot[n]))return Me}else if(this.ot===i)return Me;return this.ot=Array.isArray(i)?Array.from(i):i,this.render(i,e)}});var vl={ArrowUp:-1,ArrowLeft:-1,ArrowDown:1,ArrowRight:1};function _a(s){let i=[],e=[];for(let t of s.items){let{id:n,name:r}=t.device;if(!t.index){e=[];let o=s.engine.lights?.devices[n]?.available?"device":"offline";i.push({key:n,name:r,kind:o,items:e})}e.push(t),t.piece.name&&i.push({key:t.key,name:t.piece.name,kind:"segment",items:[t]})}return i}function yl(s){let i=vl[s.key];if(!i)return;s.preventDefault(),s.stopPropagation();let e=[...s.currentTarget.querySelectorAll("button")];e[e.indexOf(s.target)+i]?.focus()}function Oa(s,i){let e=_a(s),t=({items:a})=>a.every(l=>s.has(l)),n=e.find(t)??e[0],r=(a,l,h)=>{let d=_a(s).find(u=>u.key===a)?.items??[];h||l.shiftKey||l.ctrlKey||l.metaKey?s.toggle(d):s.select(d),s.frame&&s.camera.reveal(s.frame.centre),l.detail&&i()};return c`<ul class="card" aria-label="Devices" @keydown=${yl}>${Q(e,({key:a})=>a,a=>{let{key:l,name:h,kind:d,items:u}=a,f=u.reduce((S,{piece:M})=>S+T(M.topology),0),k=d==="segment"?u[0]?.label:h;return bi([s,k,d,f,t(a),a===n],()=>c`
        <li class="row ${d} ${t(a)?"selected":""}">
          <input type="checkbox" aria-label="Also select ${k}" tabindex="-1" .checked=${Ae(t(a))}
            @click=${S=>r(l,S,!0)} />
          <button class="plain grow" aria-pressed=${t(a)} tabindex=${a===n?0:-1}
            aria-label="${k}${d==="offline"?", offline":""}"
            @click=${S=>r(l,S,!1)}>
            <span class="grow truncate">${h}</span>
            ${d==="offline"?c`<span class="badge warning">offline</span>`:m}
            ${f?c`<span class="small muted">${f.toLocaleString()}</span>`:m}
          </button>
        </li>`)})}</ul>`}var bl=30,zn=(s,i)=>`${s} ${i}`,Hs=class{constructor(i,e){this.engine=i;this.failed=e;this.devices=new Map;this.items=[];this.stored=new Map;this.unsent=new Set;this.sending=0;this.acknowledged={session:0,revision:0};this.onSent=()=>{};this.send=jt(async i=>{let e=[...this.unsent].flatMap(t=>this.devices.get(t)??[]);if(this.unsent.clear(),!!e.length){try{let t=e.map(r=>({device:r.id,pieces:this.brief(r)})),n=await this.engine.call("place_devices",{devices:t,dragging:i});this.acknowledged={session:this.engine.session,revision:n.revision};for(let{id:r,pieces:o}of e)this.stored.set(r,o)}catch(t){for(let n of e)this.devices.set(n.id,{...n,pieces:this.stored.get(n.id)??[]});this.list(),this.failed(t)}i&&await Ne(bl)}})}follow(){if(this.sending)return;let i=this.engine.query("get_placements").value,{session:e,revision:t}=this.acknowledged;if(!i||i===this.taken||e===this.engine.session&&i.revision<t)return;this.taken=i,this.layout=i.layout;let n=0,r=i.devices.map(o=>{let a=o.pieces.length?o.pieces:[$l(n++)],[l,h]=[{...o,pieces:a},this.devices.get(o.id)];return JSON.stringify(h)===JSON.stringify(l)?h:l});this.devices=new Map(r.map(o=>[o.id,o])),this.stored=new Map(r.map(({id:o,pieces:a})=>[o,a])),this.list()}change(i,e){for(let[t,n]of i){let r=this.devices.get(t),o=n.reduce((a,l)=>a+T(l.topology),0);!r||r.led_count&&r.led_count!==o||(this.devices.set(t,{...r,pieces:n}),this.unsent.add(t))}this.list(),this.sending++,this.send(e).finally(()=>{--this.sending||this.onSent()})}brief({id:i,pieces:e}){return e.map(({topology:t,...n},r)=>t.type==="custom"&&t===this.stored.get(i)?.[r]?.topology?n:{...n,topology:t})}list(){this.items=[...this.devices.values()].flatMap(i=>{let e=0;return i.pieces.map((t,n)=>{let r=e;e+=T(t.topology);let o=t.name?`${i.name}: ${t.name}`:i.name;return{key:zn(i.id,n),label:o,device:i,piece:t,index:n,start:r}})})}};function $l(s){let i=y(20+Math.floor(s/6)%4*155,460-s%6*28);return fi({name:"",reversed:!1},i,y(i.x+130,i.y),0)}var[Aa,Pa]=[.5,24],qs=class{constructor(i){this.changed=i;this.viewport=P;this.zoom=1;this.centre=j(P,y(.5));this.toScreen=i=>I(j(F(i,this.centre),y(this.scale)),j(this.viewport,y(.5)))}get scale(){let i=this.viewport.x<600?24:72,{x:e,y:t}=Ee(F(this.viewport,y(i)),P);return Math.max(Math.min(e,t),.1)*this.zoom}get stamp(){return`${this.scale} ${Object.values(this.toScreen(y(0)))}`}toCanvas(i){return I(Ee(F(i,j(this.viewport,y(.5))),y(this.scale)),this.centre)}resize(i){this.viewport=i,this.changed()}pan(i){this.look(F(this.centre,Ee(i,y(this.scale))),this.zoom)}zoomBy(i,e=j(this.viewport,y(.5))){let t=this.toCanvas(e);this.zoom=ie(this.zoom*i,Aa,Pa),this.pan(F(e,this.toScreen(t)))}fit(i){if(i){let{x:e,y:t}=Ee(P,I(i.size,y(40)));this.look(i.centre,Math.min(e,t))}else this.look(j(P,y(.5)),1)}reveal(i){let{x:e,y:t}=Ee(this.toScreen(i),this.viewport);(Math.min(e,t)<0||Math.max(e,t)>1)&&this.look(i,this.zoom)}look(i,e){this.centre=ci(i),this.zoom=ie(e,Aa,Pa),this.changed()}};var qi=class{constructor(){this.done=[];this.undone=[]}get canUndo(){return this.done.length>0}get canRedo(){return this.undone.length>0}run(i){let e=this.isOpen(i.key)?this.done.pop():void 0;this.done=[...this.done.slice(-200),{...i,undo:(e??i).undo}],this.undone=[],this.openKey=i.key,i.redo()}isOpen(i){return i!==void 0&&i===this.openKey}close(){this.openKey=void 0}cancel(i){this.isOpen(i)&&this.done.pop()?.undo(),this.close()}undo(){this.pass(this.done,this.undone)?.undo()}redo(){this.pass(this.undone,this.done)?.redo()}pass(i,e){let t=i.pop();return t&&e.push(t),this.close(),t}};var xl=3,wl=60,kl=32,Ws={before:"#00e070",after:"#ff30c0"},Ta={priority:100,wake:!0,brightness:70},Gs=class{constructor(i,e){this.engine=i;this.failed=e;this.sendCut=jt(([i,e])=>Promise.all(Object.entries(Ws).map(([t,n],r)=>{let o=`Layout cut, ${t}`;if(!i)return this.call("clear_alert",{id:o});let a=[0,e,T(i.piece.topology)].map(u=>i.start+u),[l,h=0]=a.slice(r),d=[{device:i.device.id,first:l,last:h-1}];return this.call("show_alert",{id:o,color:n,leds:d,duration_s:wl,...Ta})})))}identify(i){for(let e of new Set(i.map(t=>t.device))){let[t,n]=i.filter(o=>o.device===e),r=!n&&t?.piece.name||void 0;this.call("identify_device",{device:e.id,segment:r,mark_first:i.length<=kl})}}sweep(i){let e={effect:"test_pattern",controls:{pattern:i},...Ta};this.call("show_alert",{id:"Layout sweep",...e,duration_s:2*xl-.1})}showCut(i,e=0){this.sendCut([i,e])}call(i,e){return this.engine.call(i,e).catch(this.failed)}};var Sl=1e3,Zs=class{constructor(i,e,t){this.engine=i;this.notify=e;this.failed=t;this.camera=new qs(()=>this.notify());this.history=new qi;this.snaps=!0;this.isHeld=!1;this.news="";this.keys=new Set;this.burstTimer=0;this.arrangement=new Hs(i,t),this.arrangement.onSent=e,this.signals=new Gs(i,t)}get items(){return this.arrangement.items}get selected(){return this.items.filter(({key:i})=>this.keys.has(i))}get only(){let[i,e]=this.selected;return e?void 0:i}get frame(){let{only:i,selected:e}=this;return i?ye(i.piece):e.length?ee(e.flatMap(({piece:t})=>ae(t))):i}has(i){return this.keys.has(i.key)}follow(){if(this.isHeld)return;let i=this.arrangement.layout?.id;this.arrangement.follow(),this.arrangement.layout?.id!==i&&(this.history=new qi);let{mode:e,only:t}=this,n=t&&(e?.type==="points"?e.grip<L(t.piece).length:e&&e.after<T(t.piece.topology));e&&!n&&this.open(void 0)}say(i){this.news=i,this.notify()}select(i){this.keys=new Set(i.map(({key:e})=>e)),this.history.close(),this.open(void 0),this.say(this.only?`${this.only.label} selected`:`${i.length||"Nothing"} selected`)}toggle(i){let e=this.selected.filter(t=>!i.some(({key:n})=>n===t.key));this.select(i.every(t=>this.has(t))?e:[...e,...i])}open(i){let{only:e}=this;i?.type==="cut"&&e?(i.after=ie(i.after,1,T(e.piece.topology)-1),this.signals.showCut(e,i.after),this.news=`Split after LED ${i.after}`):this.mode?.type==="cut"&&this.signals.showCut(void 0),this.mode=i,this.notify()}change(i,e,t=this.keys){let{arrangement:n}=this,r=new Map([...i.keys()].map(l=>[l,n.devices.get(l)?.pieces??[]])),o=(l,h)=>()=>{n.change(l,a&&e!==void 0),a=!1,this.keys=h,this.notify()},a=!0;this.history.run({key:e,undo:o(r,this.keys),redo:o(i,t)}),typeof e=="string"&&this.endBurstSoon()}endBurstSoon(){clearTimeout(this.burstTimer),this.burstTimer=setTimeout(()=>this.isHeld||this.history.close(),Sl)}release(i){if(!this.history.isOpen(i))return;this.history.close();let e=new Map(this.selected.map(({device:t})=>[t.id,t.pieces]));this.arrangement.change(e,!1)}replace(i,e){let t=new Map;this.selected.forEach(({device:n,index:r,piece:o},a)=>{let l=t.get(n.id)??n.pieces;t.set(n.id,l.with(r,i[a]??o))}),this.change(t,e)}edit(i,e){this.replace(this.selected.map(({piece:t})=>i(t)),e)}move(i,e){this.edit(t=>ui(t,i),e)}moveGrip(i,e,t){let n=this.only?.piece;n&&this.replace([gi(n,L(n).with(i,e))],t)}addCorner(i,e,t){let n=this.only?.piece,r=n?L(n):[],[o,a]=r.slice(Math.min(i,r.length-2));if(!n||!o||!a||r.length>=Bs)return;let l=r.indexOf(a);this.replace([gi(n,r.toSpliced(l,0,e??oe(o,a)))],t),this.open({type:"points",grip:l})}removeCorner(i){this.edit(e=>gi(e,L(e).toSpliced(i,1))),this.open({type:"points",grip:Math.max(i-1,0)})}finish(){this.mode?.type==="cut"?this.split([this.mode.after]):this.open(void 0)}split(i,e=[]){if(!this.only)return;let{device:t,index:n,piece:r}=this.only,o=wa(r,i).map((a,l)=>({...a,name:e[l]??a.name}));this.open(void 0),this.recut(t.id,t.pieces.toSpliced(n,1,...o),n+i.length),this.say(`Split in ${o.length} segments`)}get joinable(){let{selected:i,only:e}=this,[t,n]=[i[0],i.at(-1)];if(!t||t.device!==n?.device||t.device.pieces.length<2)return[];let[r,o]=e?[e.index-1,e.index]:[t.index,n.index];return this.items.filter(({device:l})=>l===t.device).slice(Math.max(r,0),Math.max(o,1)+1)}join(i=this.joinable){let[e]=i;if(!e)return;let t=Sa(i.map(({piece:o})=>o)),{device:n,index:r}=e;this.recut(n.id,n.pieces.toSpliced(r,i.length,t),r),this.say(`Joined ${i.length} segments`)}recut(i,e,t){this.change(new Map([[i,Ea(e)]]),void 0,new Set([zn(i,t)]))}trim(i){let e=[...new Set(this.selected.map(({device:o})=>o.id))],t=e.map(o=>this.engine.lights?.devices[o]?.settings.trim),n=Promise.resolve(),r=o=>()=>{let a=e.map((l,h)=>this.engine.call("update_device",{device:l,settings:{trim:o[h]}}));n=Promise.all(a).catch(this.failed)};return this.history.run({key:"trim",undo:r(t),redo:r(e.map(()=>i))}),this.endBurstSoon(),n}};function Ys(s,i){let{centre:e,size:t}=ee(s.map(o=>ye(o).centre)),[n,r]=[I(e,i),{...i}];for(let o of nt){let a=t[o]/2;r[o]=ie(n[o],a,P[o]-a)-e[o]}return r}var El={strip:"Strip",matrix:"Matrix",ring:"Ring",perimeter_loop:"Rectangle",custom:"Free points"};function Ca(s,i){let[e,t]=[i.topology,T(i.topology)];if(t<2&&e.type!=="path")return m;let n=Object.entries(El).filter(([r])=>r!=="custom"||t<=Ki).map(([r,o])=>({value:r,label:o}));return c`
    <hc-select label="Shape" placeholder="Rings" ?hidden=${t<2} .options=${n}
      .value=${e.type==="path"?"strip":e.type}
      .set=${r=>s.edit(o=>ba(o,r))}></hc-select>
    ${_l(s,e)}`}function _l(s,i){let e=o=>s.edit(a=>({...a,topology:o})),t=o=>a=>e({...i,[o]:a}),n=o=>c`<hc-select label="Starts at" .options=${N(Cn)} .value=${o} .set=${t("start_corner")}></hc-select>`,r=o=>c`<hc-select label="Runs" .options=${N(["clockwise","counter_clockwise"])} .value=${o} .set=${t("direction")}></hc-select>`;switch(i.type){case"path":return c`<hc-switch label="Smooth curve" .value=${i.smooth} .set=${t("smooth")}></hc-switch>`;case"ring":return r(i.direction);case"matrix":{let o=T(i),a=Dn(o).map(l=>({value:`${l}`,label:`${l} of ${o/l}`}));return c`
        <div class="columns">
          <hc-select label="Rows" .options=${a} .value=${`${i.height}`}
            .set=${l=>s.edit(h=>$a(h,Number(l)))}></hc-select>
          ${n(i.start_corner)}
        </div>
        <hc-switch label="Serpentine" hint="Every second row runs back." .value=${i.serpentine} .set=${t("serpentine")}></hc-switch>`}case"perimeter_loop":return c`
        <div class="columns">
          ${Ui.map(o=>c`<hc-text type="number" min="0" label=${ue(o)} .value=${`${i[o]}`}
              .set=${a=>e(xa(i,o,Number(a)))}></hc-text>`)}
        </div>
        <div class="columns">${n(i.start_corner)}${r(i.direction)}</div>`;default:return m}}function Bn({centre:s,size:i}){return[0,-.5,.5].map(e=>y(s.x+i.x*e,s.y+i.y*e))}function Ma(s,i=[]){let e=ee([y(0),P]),t=s.filter(({topology:r})=>r.type==="path").flatMap(L),n=[...[e,...s.map(hi)].flatMap(Bn),...t,...i];return{x:n.map(({x:r})=>r),y:n.map(({y:r})=>r)}}function Ra(s,i,e){let[t,n]=[y(0),{}];for(let r of nt){let o=e;for(let a of s){let[l,h]=Je(i[r],d=>Math.abs(d-a[r]));h>=o-1e-6||(o=h,n[r]=i[r][l],t[r]=n[r]-a[r])}}return{by:t,guides:n}}function Fn(s,i){let e=(i?15:45)*ve,t=Math.round(s/e)*e;return i||Math.abs(t-s)<4*ve?t:s}function Na(s,i,e){return ui(s,Rt({...y(0),[i]:e}))}function Ia(s,i,e){let t=({centre:r,size:o})=>r[i]+o[i]*e,n=ee(s.length>1?s.flatMap(ae):[y(0),P]);return s.map(r=>Na(r,i,t(n)-t(hi(r))))}function Da(s,i){let e=a=>a?hi(a).centre[i]:0,t=s.toSorted((a,l)=>e(a)-e(l)),[n,r]=[e(t[0]),e(t.at(-1))],o=(r-n)/(s.length-1);return s.map(a=>Na(a,i,n+o*t.indexOf(a)-e(a)))}var Ol=[[pr,"Align left","x",-.5],[lr,"Align centres","x",0],[dr,"Align right","x",.5],[ur,"Align top","y",-.5],[mr,"Align middles","y",0],[hr,"Align bottom","y",.5]];function La(s){let{selected:i,only:e,mode:t}=s,[n]=i;if(!n)return c`<p class="muted">Select a device and press Identify to see which it is. Then drag it to where it is in the room. Its first LED has a ring here, and turns green on the real one.</p>`;let{trim:r}=s.engine.lights?.devices[n.device.id]?.settings??{},o=(h,d="")=>Hi(s,ce[h],d),a=e?.piece.topology.type==="custom",l=i.reduce((h,{piece:d})=>h+T(d.topology),0);return c`
    <div>
      <h2>${e?e.label:`${i.length} selected`}</h2>
      <p class="small muted">${e?.piece.name?`LEDs ${e.start+1} to ${e.start+l} of ${e.device.led_count}`:l?B(l,"LED"):m}</p>
    </div>
    ${e?Al(s,e):m}
    <div class="tools">
      ${o("identify","Identify")}${o("reverse","Reverse")}
      ${e?c`${o("bend",a?"Move points":"Bend")}${o("split","Split")}`:m}
    </div>
    ${e&&t?Tl(s,e):m}
    <div class="icons" role="group" aria-label="Rotate and flip">
      ${o("turnLeft")}${o("turnRight")}${o("flipX")}${o("flipY")}
    </div>
    ${Pl(s)}
    ${Z(i.map(({key:h})=>h).join(),c`
        ${Cl(s)}
        ${e?Ca(s,e.piece):m}
        <hc-slider label="Brightness trim" min="1" max="100" step="1" unit="%" .value=${r}
          hint=${n.piece.name?"For the whole device.":""} .set=${h=>s.trim(h)}></hc-slider>`)}`}function Al(s,{device:i}){let e=s.engine.lights?.devices[i.id];if(!e||e.available)return m;let t=i.led_count?`${z(e.health.state)}. It can be placed all the same.`:"It has not answered yet. Place it now, and its LEDs go there when it does.";return c`<p class="notice warning small">${t}</p>`}function Pl(s){let i=s.selected.map(({piece:t})=>t),e=(t,n,r)=>_(t,n,()=>s.replace(Da(i,r)));return c`
    <div class="icons" role="group" aria-label=${i.length>1?"Align":"Align with the room"}>
      ${Ol.map(([t,n,r,o])=>_(t,n,()=>s.replace(Ia(i,r,o))))}
      ${i.length>2?[e(wr,"Space evenly across","x"),e(kr,"Space evenly down","y")]:m}
    </div>`}function Tl(s,{piece:i,device:e,start:t}){let{mode:n}=s;if(n?.type==="points")return i.topology.type==="custom"?c`<p class="mode small">Drag any LED. This one is number ${t+1+(i.reversed?T(i.topology)-1-n.grip:n.grip)}.</p>`:c`
      <div class="mode stack">
        <p class="small">Drag a + to make a corner. The LEDs stay evenly spaced.</p>
        <div class="tools">
          <button @click=${()=>s.addCorner(n.grip)}>Add corner</button>
          <button ?disabled=${L(i).length<3} @click=${()=>s.removeCorner(n.grip)}>Remove</button>
        </div>
      </div>`;let r=u=>u.length&&u.length+e.pieces.length<=Us,o=ka(i),a=e.pieces.length>1?[]:e.own_segments,h=[...new Set(a.flatMap(u=>[u.start,u.start+u.count]))].filter(u=>u&&u<e.led_count).sort((u,f)=>u-f),d=[0,...h].map(u=>a.find(f=>f.start===u)?.name??"");return c`
    <div class="mode stack">
      <hc-slider label="Split after LED" min="1" max=${T(i.topology)-1} step="1" unit=" " .value=${n?.after}
        hint="The real LEDs are green up to the cut, and pink after it."
        .set=${u=>s.open({type:"cut",after:u})}></hc-slider>
      <button class="primary" @click=${()=>s.finish()}>Split here</button>
      ${r(o)?c`<button @click=${()=>s.split(o)}>Split at its corners</button>`:m}
      ${r(h)?c`<button @click=${()=>s.split(h,d)}>Split in its own ${h.length+1} parts</button>`:m}
    </div>`}function Cl(s){let{only:i,joinable:e}=s,[t]=e;if(!t)return m;let n=o=>{let a=o.trim();a&&s.edit(l=>({...l,name:a}))},r=s.items.filter(({device:o})=>o===t.device);return c`
    ${i?c`<hc-text label="Segment name" .value=${i.piece.name} .set=${n}></hc-text>`:m}
    <div class="tools">
      ${Hi(s,ce.join,i?`Join ${i.index?"previous":"next"}`:"Join")}
      ${r.length>e.length?c`<button @click=${()=>s.join(r)}>Join all ${r.length}</button>`:m}
    </div>`}var Ml={ArrowLeft:y(-1,0),ArrowRight:y(1,0),ArrowUp:y(0,-1),ArrowDown:y(0,1)},Rl={"Ctrl+Y":"Ctrl+Shift+Z","=":"+",Backspace:"Delete"},Ba={"Select the next or previous device, or point":"N, P","Select all":"Ctrl+A","Move, or pan; ten times as far with Shift":"Arrows",Resize:"Alt+Arrows","Rotate by 15\xB0":"[, ]","Rotate by 1\xB0":"<, >","Add or remove a corner while bending":"A, Delete","Finish bending or splitting":"Enter","Cancel, or select nothing":"Escape","Select more":"Shift+click","Drag without snapping":"Alt+drag",Pan:"Space+drag",Zoom:"Ctrl+wheel"};function Nl({key:s,ctrlKey:i,metaKey:e,shiftKey:t,altKey:n}){let r=/^[a-z]$/i.test(s),o=[(i||e)&&!n&&"Ctrl",n&&r&&"Alt",t&&r&&"Shift",r?s.toUpperCase():s].filter(Boolean).join("+");return Rl[o]??o}function jn(s){let{frame:i,mode:e,only:t}=s;if(!i)return;let n=e?.type==="points"&&t?L(t.piece)[e.grip]:void 0,r=({x:f,y:k})=>[f/P.x,k/P.y].map(S=>(S*100).toFixed(1)),[[o,a],[l,h]]=[r(n??i.centre),r(i.size)],d=`, ${l}% wide, ${h}% high, turned ${Math.round(i.angle/ve)}\xB0`,u=e?.type==="points"?`Point ${e.grip+1}: `:"";s.camera.reveal(n??i.centre),s.say(`${u}${o}% across, ${a}% down${n?"":d}`)}function Il(s,i,e){let{frame:t,mode:n,only:r,camera:o}=s,a=e.shiftKey?10:1,l=j(i,y(2*a/Math.max(o.zoom,1)));if(!t)o.pan(j(i,y(-40)));else if(n?.type==="cut"){s.open({type:"cut",after:n.after+(i.x-i.y)*a});return}else if(n&&r)s.moveGrip(n.grip,I(L(r.piece)[n.grip],l),"grip");else if(e.altKey){let h=y(1.02**(i.x*a),1.02**(-i.y*a));s.move($t(h,t.centre,t.angle),"resize")}else{let h=s.selected.map(({piece:d})=>d);s.move(Rt(Ys(h,l)),"nudge")}jn(s)}function za(s,i){let{mode:e,only:t,items:n,selected:r}=s;if(e?.type==="points"&&t){let{length:l}=L(t.piece);s.history.close(),s.open({type:"points",grip:(e.grip+i+l)%l}),jn(s);return}let o=r[0]?n.indexOf(r[0]):Math.min(-i,0),a=n.at((o+i)%n.length);s.select(a?[a]:[]),s.frame&&s.camera.reveal(s.frame.centre)}function Qs(s,i){s.frame&&s.move(Nt(i*ve,s.frame.centre),"turn"),jn(s)}function Dl(s){let{mode:i,only:e}=s,t=i?.type==="points"&&e&&e.piece.topology.type!=="custom";return{N:()=>za(s,1),P:()=>za(s,-1),"Ctrl+A":()=>s.select(s.items),"[":()=>Qs(s,-15),"]":()=>Qs(s,15),"<":()=>Qs(s,-1),">":()=>Qs(s,1),A:t&&(()=>s.addCorner(i.grip)),Delete:t&&L(e.piece).length>2&&(()=>s.removeCorner(i.grip)),Enter:i&&(()=>s.finish()),Escape:()=>i?s.open(void 0):s.select([])}}function Fa(s,i){let[e,t]=[Nl(i),Ml[i.key]],n=Object.values(ce).find(({key:o})=>o===e),r=t?()=>Il(s,t,i):n?()=>yi(s,n):Dl(s)[e];return r&&r(),!!r}var Ll=9,Gi=class{constructor(i,e){this.glowCanvas=i;this.dotsCanvas=e;this.from=[];this.leds=[];this.slots=[];this.view=""}draw(i,e,t,n){if(this.glowCanvas.hidden=this.dotsCanvas.hidden=!i.length,!i.length)return;let r=[e,...i.map(({piece:a})=>a)];(r.length!==this.from.length||r.some((a,l)=>a!==this.from[l]))&&(this.from=r,this.locate(i,e),this.glow=new yo(this.glowCanvas,this.leds,bo),this.view=""),this.view!==n.stamp&&(this.view=n.stamp,this.dots=this.dotsFor(n));let o=new Uint8Array(this.slots.length*3);for(let a=0;a<o.length;a++)o[a]=t[this.slots[a/3|0]*3+a%3]??0;this.glow?.draw(o),this.dots?.draw(o)}locate(i,e){let t=0,n=new Map(e.map(r=>(t+=r.count,[r.id,{...r,first:t-r.count}])));[this.leds,this.slots]=[[],[]];for(let{piece:r,device:o,start:a}of i){let{first:l=0,count:h=0,kept:d}=n.get(o.id)??{},u=he(r),f=[];for(let S=0;S<h;S++){let M=u[(d?.[S]??S)-a];M&&(f.push(Ee(M,P)),this.slots.push(l+S))}let k=uo(f);for(let{x:S,y:M}of f)this.leds.push({x:S,y:M,radius:k,device:o.id})}}dotsFor({viewport:i,scale:e,toScreen:t}){let n=Math.max(i.x,i.y*cn,2);this.dotsCanvas.style.width=`${n}px`;let r=this.leds.map(a=>{let{x:l,y:h}=t(j(a,P)),d=Math.min(a.radius*P.x*e,Ll)/n;return{x:l/n,y:h*cn/n,radius:d,device:a.device}}),o=Math.round(Math.min(n*devicePixelRatio,$o));return new fo(this.dotsCanvas,r,o)}};var xt=class extends x{constructor(){super(...arguments);this.view="";this.items=[];this.frames=0;this.devices=[];this.colors=new Uint8Array;this.isPulling=!1;this.request=0;this.onScreen=new xs(this)}updated(){this.drawSoon(),this.isPulling||this.pull()}async pull(){this.isPulling=!0;let e="",t=async(n,r)=>{r!==e&&!this.editor.isHeld&&({geometry:e,devices:this.devices}=await this.engine.call("get_led_positions")),this.colors=n,this.drawSoon()};await vo(this.engine,()=>this.onScreen.isSeen,t),this.isPulling=!1}drawSoon(){this.request||=requestAnimationFrame(()=>{this.request=0,this.draw()})}draw(){let{editor:e,devices:t,colors:n}=this,[r,o,a,l]=this.renderRoot.querySelectorAll("canvas");!r||!o||!a||!l||(this.layers??=[new Gi(r,a),new Gi(o,l)],this.layers.forEach((h,d)=>{let u=e.items.filter(f=>(e.isHeld&&e.has(f))===d>0);h.draw(u,t,n,e.camera)}),this.frames++)}render(){let{scale:e,toScreen:t}=this.editor.camera,[n,r]=[t(y(0)),j(P,y(e))],o={left:n.x,top:n.y,width:r.x,height:r.y},a=Object.fromEntries(Object.entries(o).map(([l,h])=>[l,`${h}px`]));return c`
      <div class="board" style=${ii(a)}>
        <hc-floor-plan></hc-floor-plan>
        <canvas class="glow"></canvas><canvas class="glow"></canvas>
      </div>
      <canvas></canvas><canvas></canvas>`}};xt.styles=$`
    :host { pointer-events: none; }
    :host, .board, canvas, hc-floor-plan { position: absolute; inset: 0; }
    .board {
      background: radial-gradient(#ffffff24 1px, transparent 1.2px) 0 0 / 6.25% 8.333% var(--hc-night);
      box-shadow: 0 0 0 1px #ffffff26;
    }
    .glow { inset: ${-100*ws}%; width: ${100+200*ws}%; height: ${100+200*ws}%; }
  `,p([g({attribute:!1})],xt.prototype,"editor",2),p([g()],xt.prototype,"view",2),p([g({attribute:!1})],xt.prototype,"items",2),xt=p([v("hc-layout-lamps")],xt);var zl=6,Bl=8,ja=s=>s.selected.map(({piece:i})=>i),Xa=s=>`${(Math.round(s/ve)+720)%360}\xB0`;function Xn(s,i=[]){let e=s.items.filter(n=>!s.has(n)).map(({piece:n})=>n),t=Ma(e,i);return(n,r)=>Ra(n,t,s.snaps&&!r.altKey?zl/s.camera.scale:0)}function Un(s,i){let e=ja(s);return t=>s.replace(e.map(n=>ui(n,t)),i)}var Vs=(s,i,e)=>{let[t,n,r]=[ja(s),Xn(s),Un(s,e)],o=Bn(ee(t.flatMap(ae)));return(a,l)=>{let h=F(a,i),{by:d,guides:u}=n(o.map(Rt(h)),l),f=I(h,d);if(l.shiftKey){let k=Math.abs(h.x)<Math.abs(h.y)?"x":"y";f[k]=0,u[k]=void 0}return r(Rt(Ys(t,f))),{guides:u}}},Ua=(s,i,e)=>{let[{centre:t,angle:n},r]=[s.frame,Un(s,e)];return(o,a)=>{let l=n+se(t,o)-se(t,i),d=a.shiftKey||s.snaps&&!a.altKey?Fn(l,a.shiftKey):l;return r(Nt(d-n,t)),{reading:Xa(d)}}};function Ja(s){return(i,e,t)=>{let[n,r,o]=[i.frame,Xn(i),Un(i,t)],[a,l]=[V(n,s),V(n,F(y(1),s))],h=nt.filter(d=>s[d]!==.5&&n.size[d]>1);return(d,u)=>{let f=I(a,F(d,e)),{by:k,guides:S}=r([f],u),M=ge(F(I(f,k),l),-n.angle),ne=h.length===2&&!u.shiftKey,q=h.map(be=>M[be]/(n.size[be]*(2*s[be]-1))),ot=h.map((be,on)=>Math.abs((q[on]??1)-1)*n.size[be]),me=q[ot.indexOf(Math.max(...ot))]??1,Lt=y(1);h.forEach((be,on)=>{let tr=ne?h:[be],rc=Math.min(...tr.map(Qi=>Bl/n.size[Qi])),oc=Math.min(...tr.map(Qi=>P[Qi]/n.size[Qi])),ac=ne?me:q[on]??1;Lt[be]=ie(ac,Math.min(rc,1),Math.max(oc,1))}),o($t(Lt,l,n.angle));let nc=$t(Lt,l,n.angle)(a);for(let be of nt)Math.abs((S[be]??0)-nc[be])>.01&&(S[be]=void 0);return{guides:S}}}}function Jn(s){return(i,e,t)=>{let n=i.only?.piece,r=L(n),[o,a]=[r[s],r[s-1]??r[s+1]??e],l=Xn(i,r.toSpliced(s,1));return i.mode&&i.open({type:"points",grip:s}),(h,d)=>{let u=I(o,F(h,e)),{by:f,guides:k}=l([u],d),S=Fn(se(a,u),!0),M=d.shiftKey?I(a,ge(y(X(a,u),0),S)):I(u,f);i.replace([gi(n,r.with(s,M))],t);let ne=n.topology.type==="custom"?"":Xa(se(a,M));return{guides:d.shiftKey?{}:k,reading:ne}}}}function Ka(s){return(i,e,t)=>(i.addCorner(s,void 0,t),Jn(s+1)(i,e,t))}var Kn=s=>i=>{let e=s.only?he(s.only.piece):[],[t]=Je(e,r=>X(r,i)),n=r=>X(e[t+r]??y(1/0),i);return s.open({type:"cut",after:t+(n(1)<n(-1)?1:0)}),{}},Hn=(s,i)=>{let e=new Set(s.selected.map(({key:t})=>t));return t=>{let n=ee([i,t]),r=o=>[he(o),ae(o)].some(a=>a.some(l=>li(n,l)));return s.select(s.items.filter(({key:o,piece:a})=>e.has(o)||r(a))),{marquee:n}}};var qa=9,Fl=26,Ha=44,jl=["ew","nwse","ns","nesw"],Xl={"top-left":y(0,0),top:y(.5,0),"top-right":y(1,0),right:y(1,.5),"bottom-right":y(1,1),bottom:y(.5,1),"bottom-left":y(0,1),left:y(0,.5)};function Wi(s){let{frame:i,only:e,mode:t,camera:n}=s;if(!(!i||t||/strip|point/.test(e?.piece.topology.type??"")))return{...i,size:I(i.size,y(2*qa/n.scale))}}function qn(s){let{frame:i,only:e,mode:t,camera:n}=s;if(!i||t?.type==="cut"||e?.piece.topology.type==="point")return[];let r=Wi(s),o=e&&!r?L(e.piece):[],a=o.map((h,d)=>({kind:"grip",name:`grip-${d}`,at:h,cursor:"crosshair",begin:Jn(d)}));if(t)return(e?.piece.topology.type==="custom"?[]:Xi(o)).forEach(([d,u],f)=>{if(X(d,u)*n.scale<Ha)return;let[k,S]=[`bend-${f}`,oe(d,u)];a.push({kind:"bend",name:k,at:S,cursor:"copy",begin:Ka(f)})}),a;for(let[h,d]of r?Object.entries(Xl):[]){if((d.x===.5?i.size.x:d.y===.5?i.size.y:1/0)*n.scale<Ha)continue;let f=Math.round((se(y(.5),d)+i.angle)/Math.PI*4),k=`${jl.at(f%4)}-resize`,S=V(r??i,d);a.push({kind:"size",name:h,at:S,cursor:k,begin:Ja(d)})}let l=Ul(s,r??{...i,size:y(0)});return[...a,{kind:"turn",name:"turn",at:l,cursor:"grab",begin:Ua}]}function Ul({camera:s},{centre:i,size:e,angle:t}){let n=e.y/2+Fl/s.scale,r=o=>I(i,ge(y(0,o*n),t));return r(s.toScreen(r(-1)).y<qa?1:-1)}function en(s,i,e){let t=qn(s),[n,r]=Je(t,a=>X(a.at,i)),o=!s.mode&&X(s.frame?.centre??i,i)<r;return r<=e&&!o?t[n]:void 0}function Gn(s,i){return Je(Xi(s),e=>Ls(i,e))}function Wn(s,i,e){let t=r=>{let[o,{type:a}]=[ye(r),r.topology];if(!li(o,i,e+(a==="path"?40:0)))return 1/0;let l=_e(r)?Gn(ae(r),i)[1]:a==="point"?X(he(r)[0]??i,i)/2:1/0;return l<=e?l:/strip|path/.test(a)?1/0:e+o.size.x*o.size.y},[n]=Je(s.items,r=>t(r.piece)*(s.has(r)?.5:1));return s.items[n]}var Jl=24,Ga=600,Kl=1100,Wa="M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0M10-4l4 4l-4 4";function $i(s,i){return i.map(s.toScreen).map(({x:e,y:t})=>`${e.toFixed(1)},${t.toFixed(1)}`).join(" ")}function xi(s,i,e=0){return`translate(${$i(s,[i])}) rotate(${e/ve})`}function Hl(s,{piece:i},e){let[t,n]=[ae(i),he(i)],[r,o]=n.length?n:t;if(i.topology.type==="point"&&r)return J`<g class="piece ${e}"><circle class="outline" r="13" transform=${xi(s,r)} /></g>`;let a=_e(i),l=!a&&e.includes("selected")&&n.length<Kl;return J`
    <g class="piece ${e}">
      <polyline class="outline" points=${$i(s,a?t:[...t,...t.slice(0,1)])} />
      ${l?J`<polyline class="wire" points=${$i(s,n)} />`:m}
      ${r&&o?J`<g class="first" transform=${xi(s,r,se(r,o))}><path d=${Wa} /><path d=${Wa} /></g>`:m}
    </g>`}function ql(s,{piece:i,label:e},t){let n=i.topology.type==="strip",[r,o]=[hi(i),ae(i)],[a=r.centre,l=a]=o,h=n?Math.atan(Math.tan(se(a,l)-1e-6)):0,d=n?r.centre:V(r,y(.5,1)),u=t.includes("offline")?" \xB7 offline":"",f=e.length>36?`${e.slice(0,35)}\u2026`:e;return J`<text class=${t} y="24" transform=${xi(s,d,h)}>${f}${u}</text>`}function Gl(s,{kind:i,name:e,at:t},n){let r=n.mode?.type==="points"&&e===`grip-${n.mode.grip}`,o={size:J`<rect x="-4" y="-4" width="8" height="8" rx="1.5" />`,grip:J`<circle r=${r?6:4.5} />`,bend:J`<circle r="7" /><path d="M-3.5 0h7M0-3.5v7" />`,turn:J`<circle r="8" /><path d="M3.5 1.5a3.8 3.8 0 1 1-.6-4M3.5-4.6v2.6h-2.6" />`}[i];return J`<g class="handle ${i} ${r?"current":""}" data-handle=${e}
    transform=${xi(s,t,i==="size"?n.frame?.angle:0)}>${o}</g>`}function Wl(s){let{camera:i,mode:e}=s,t=qn(s),n=e?.type==="points"&&t[e.grip];if(n&&t.length>Ga){let r=({at:a})=>X(a,i.centre),o=t.toSorted((a,l)=>r(a)-r(l)).slice(0,Ga);t=[...new Set([...o,n])]}return t.map(r=>Gl(i,r,s))}function Zl({camera:s,mode:i,only:e}){if(i?.type!=="cut"||!e)return m;let t=he(e.piece),[n,r]=t.slice(i.after-1);return!n||!r?m:J`
    <g class="cut" transform=${xi(s,oe(n,r),se(n,r))}>
      <path d="M0-20v40" />
      <path d="M-4-20h-8M-4 20h-8" stroke=${Ws.before} />
      <path d="M4-20h8M4 20h8" stroke=${Ws.after} />
    </g>`}function Za(s,{feedback:i,hovered:e}){let{camera:t,items:n}=s,{guides:r={},marquee:o,reading:a}=i,[l,h,d]=[Wi(s),t.stamp,s.frame],u=q=>[s.has(q)&&"selected",q.key===e&&"hovered",!s.engine.lights?.devices[q.device.id]?.available&&"offline"].filter(Boolean).join(" "),f=(q,ot)=>Q(q,({key:me})=>me,me=>{let Lt=u(me);return bi([me.piece,me.label,Lt,h],()=>ot(t,me,Lt))}),k=n.length<=Jl*t.scale**2,S=s.only,M=n.filter(q=>k||q===S||q.key===e),ne=(q,ot)=>J`<polyline class="guide" points=${$i(t,[q,ot])} />`;return J`
    <g class=${k?"":"crowded"}>${f(n,Hl)}</g>
    ${f(M,ql)}
    ${r.x===void 0?m:ne(y(r.x,0),y(r.x,P.y))}
    ${r.y===void 0?m:ne(y(0,r.y),y(P.x,r.y))}
    ${l&&!o?J`<polygon class="box" points=${$i(t,ji(l))} />`:m}
    ${o?J`<polygon class="marquee" points=${$i(t,ji(o))} />`:Wl(s)}
    ${Zl(s)}
    ${a&&d?J`<text class="selected" y="-12" transform=${xi(t,d.centre)}>${a}</text>`:m}`}var Ya=$`
  .overlay { --ink: #6cb8ff; fill: none; stroke-linecap: round; stroke-linejoin: round; pointer-events: none; }
  .outline { stroke: #ffffff30; }
  .offline .outline { stroke: #ffb74d; stroke-dasharray: 5 5; }
  .hovered .outline { stroke: #fff; }
  .selected .outline { stroke: var(--ink); stroke-width: 1.5; }
  .wire { stroke: #ffffff38; }
  .first { stroke: #ffffffd0; stroke-width: 1.5; }
  .first :first-child { stroke: #07070dc0; stroke-width: 4.5; }
  .selected .first { stroke: #fff; stroke-width: 2; }
  .crowded .piece:not(.selected) .first > * { scale: 0.65; }
  text { fill: #ffffffa8; stroke: #07070dc0; stroke-width: 3; paint-order: stroke; font-size: 11.5px; text-anchor: middle; }
  text.offline { fill: #ffb74d; }
  text:is(.selected, .hovered) { fill: #fff; }
  .box, .marquee { stroke: var(--ink); }
  .marquee { fill: #6cb8ff20; }
  .guide { stroke: #ff5fa8; }
  .handle { fill: #fff; stroke: #1c7fe0; stroke-width: 1.5; }
  .handle path { fill: none; }
  .handle.current { fill: #1c7fe0; stroke: #fff; stroke-width: 2; }
  .handle.bend { fill: #14304d; stroke: var(--ink); }
  .cut { stroke: #fff; stroke-width: 2.5; }
  @media (pointer: coarse) { .handle > * { scale: 1.4; } }
`;var Qa=32;async function Zn(s,i,e){try{if(e.size>Qa*2**20)throw new Error(`it is larger than ${Qa} MiB`);await i.call("set_floor_plan",{upload_id:await i.upload(e)})}catch(t){K(s,new Error(`${e.name}: ${t.message}`))}}var wi=class extends x{constructor(){super(...arguments);this.isSending=!1;this.close=()=>this.dispatchEvent(new Event("close"))}async choose(e){let t=e.target,[n]=t.files??[];n&&(this.isSending=!0,await Zn(this,this.engine,n),this.isSending=!1,t.value="")}render(){let e=go(this.engine),t=n=>r=>this.act("set_floor_plan",{[n]:r});return c`
      <hc-dialog heading="Floor plan" @close=${this.close}>
        <div class="stack">
          <p class="muted">A plan or a photo of the room to place the lights over. It stays on your engine, and a photo's location is removed.</p>
          <hc-floor-plan ?hidden=${!e}></hc-floor-plan>
          <input type="file" accept="image/jpeg,image/png,image/webp,image/gif,image/bmp" hidden @change=${this.choose} />
          <button class=${e?"":"primary"} ?disabled=${this.isSending} @click=${()=>this.renderRoot.querySelector("input")?.click()}>
            ${w(zr)}${this.isSending?"Sending\u2026":e?"Choose another picture":"Choose a picture"}
          </button>
          ${e?c`
                <hc-slider label="Strength" .value=${e.opacity} .set=${t("opacity")}></hc-slider>
                <hc-switch label="Swap light and dark" .value=${e.inverted} .set=${t("inverted")}></hc-switch>`:m}
        </div>
        ${e?c`<button slot="actions" class="danger" @click=${()=>this.act("remove_floor_plan")}>Remove</button>`:m}
        <button slot="actions" class=${e?"primary":""} @click=${this.close}>Done</button>
      </hc-dialog>`}};wi.styles=[E,$`
      :host { display: contents; }
      hc-floor-plan { display: block; height: 180px; overflow: hidden; background: var(--hc-night); border-radius: var(--hc-radius-small); }
    `],p([b()],wi.prototype,"isSending",2),wi=p([v("hc-plan-dialog")],wi);var Yl={mouse:9,touch:22},Ql={mouse:3,touch:8},Yn=s=>s.pointerType==="touch"?"touch":"mouse",sn=class{constructor(i,e){this.editor=i;this.changed=e;this.feedback={};this.cursor="";this.pans=!1;this.down=new Map;this.onDown=i=>{if(i.button>1)return;i.currentTarget.setPointerCapture(i.pointerId);let e=tn(i);this.down.set(i.pointerId,e),this.down.size>1?this.cancel():i.button||this.pans?this.press={from:e}:this.press={from:e,...this.aim(i)}};this.onMove=i=>{let{editor:e,press:t}=this,[n,r]=[tn(i),this.down.get(i.pointerId)];if(!r)return this.hover(i);this.down.set(i.pointerId,n);let[,o]=[...this.down].find(([a])=>a!==i.pointerId)??[];if(o)return this.pinch(o,r,n);if(t&&(t.hasMoved||=X(t.from,n)>Ql[Yn(i)],!!t.hasMoved)){if(!t.begin)return e.camera.pan(F(n,r));e.isHeld=!0,t.drag??=t.begin(e,e.camera.toCanvas(t.from),t),this.feedback=t.drag(e.camera.toCanvas(n),i),this.changed()}};this.onLeave=()=>{this.hovered=void 0,this.changed()};this.onUp=i=>{this.down.delete(i.pointerId),i.type==="pointercancel"?this.cancel():this.press?.drag?this.editor.release(this.press):this.press?.hasMoved||this.press?.tap?.(),this.finish()};this.onDoubleClick=i=>{let{editor:e}=this,[t,n]=this.locate(i),[r,o]=[e.only?.piece,en(e,t,n)],a=r?L(r):[];!a.length||e.mode?.type==="cut"||(r?.topology.type==="custom"?e.open(e.mode??{type:"points",grip:0}):o?e.mode&&a.length>2&&e.removeCorner(e.mode.grip):e.addCorner(Gn(a,t)[0],t))};this.onWheel=i=>{i.preventDefault();let{camera:e}=this.editor,t=i.deltaMode?16:1,n=Math.sign(i.deltaY)*Math.min(Math.abs(i.deltaY*t),25);i.ctrlKey||i.metaKey?e.zoomBy(Math.exp(-n/100),tn(i)):e.pan(y(-i.deltaX*t,-i.deltaY*t))}}aim(i){let{editor:e}=this,[t,n]=this.locate(i);if(e.mode?.type==="cut")return{begin:Kn,tap:()=>Kn(e,t,{})(t,i)};let r=en(e,t,n);if(r){let h=e.mode&&(()=>r.begin(e,t,{}));return{begin:r.begin,tap:h}}let o=Wn(e,t,n);if(i.shiftKey||i.ctrlKey||i.metaKey)return{begin:o&&e.has(o)?Vs:Hn,tap:()=>o&&e.toggle([o])};let a=Wi(e);if(o&&!e.has(o)&&e.select([o]),o)return{begin:Vs,tap:()=>e.mode||e.select([o])};let l=()=>e.mode?e.open(void 0):e.select([]);return a&&li(a,t)?{begin:Vs,tap:l}:Yn(i)==="touch"?{tap:l}:(e.select([]),{begin:Hn})}pinch(i,e,t){let{camera:n}=this.editor;n.zoomBy(X(i,t)/(X(i,e)||1),oe(i,e)),n.pan(F(oe(i,t),oe(i,e)))}hover(i){let[e,t]=this.locate(i),n=en(this.editor,e,t),r=this.editor.mode?.type==="cut",o=n||r?void 0:Wn(this.editor,e,t)?.key,a=r?"crosshair":n?.cursor??(o?"move":"");a===this.cursor&&o===this.hovered||([this.cursor,this.hovered]=[a,o],this.changed())}cancel(){let i=!!this.press?.drag;return i&&this.editor.history.cancel(this.press),this.finish(),i}finish(){this.press=void 0,this.feedback={},this.editor.isHeld=!1,this.editor.notify()}locate(i){let{camera:e}=this.editor;return[e.toCanvas(tn(i)),Yl[Yn(i)]/e.scale]}};function tn(s){let{left:i,top:e}=s.currentTarget.getBoundingClientRect();return y(s.clientX-i,s.clientY-e)}var Zi=class extends x{constructor(){super(...arguments);this.create=async()=>{let e=await $e(this,{heading:"New layout",text:"It starts as a copy of this one, which stays as it is now.",field:{label:"Name"},action:"Create"});e&&await this.act("create_layout",{name:e})}}async delete({id:e,name:t}){await xe(this,t,"The devices go back to their places in the Default layout.")&&await this.act("delete_layout",{layout:e})}render(){let e=this.ask("list_layouts",{},"set_up")?.layouts,t=e?.find(n=>n.active);return!e||!t?m:c`
      <hc-select title="Saved layout" .value=${t.id}
        .options=${e.map(({id:n,name:r})=>({value:n,label:r}))}
        .set=${n=>this.act("activate_layout",{layout:n})}></hc-select>
      ${_(D,"New layout",this.create)}
      ${t.id==="default"?m:_(pe,"Delete layout",()=>this.delete(t))}`}};Zi.styles=[E,$`
      :host { display: flex; gap: 2px; }
      hc-select { flex: 0 1 180px; }
    `],Zi=p([v("hc-saved-layouts")],Zi);var Va=$`
  :host { height: 100%; }
  .page { height: 100%; min-height: 420px; max-width: none; gap: 12px; }
  header h1 { margin-right: 8px; }
  header button { white-space: nowrap; }
  .work { flex: 1; display: flex; gap: 12px; min-height: 0; }
  [aria-disabled="true"] { opacity: 0.4; cursor: default; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

  .desk { flex: 1; position: relative; display: flex; flex-direction: column; min-width: 0; overflow: hidden; color: #fff; background: #14151c; border-radius: var(--hc-radius); }
  .desk:has(.stage:focus-visible) { outline: 2px solid var(--hc-accent); outline-offset: 2px; }
  .stage { flex: 1; position: relative; overflow: hidden; outline: 0; touch-action: none; user-select: none; -webkit-user-select: none; }
  .overlay { position: absolute; inset: 0; width: 100%; height: 100%; }
  .bar {
    --hc-muted: #c4c6d2; --hc-fill-strong: #ffffff1c; --hc-accent: #8cc8ff; --hc-accent-soft: #6cb8ff26;
    gap: 2px; padding: 4px 6px; background: #1c1e27;
  }
  .bar :focus-visible { outline-offset: -2px; }
  .zoom { width: 44px; text-align: center; font-variant-numeric: tabular-nums; }

  aside { display: flex; flex-direction: column; flex: none; width: 316px; gap: 12px; min-height: 0; }
  ul.card { flex: 0 1 auto; max-height: 40%; min-height: 48px; margin: 0; padding: 6px; overflow: auto; list-style: none; }
  .inspector { flex: 1 1 0; overflow: auto; }
  .inspector > * { flex: none; }
  li.row { gap: 0; margin-block: 1px; padding-left: 8px; border-radius: 8px; }
  li:hover { background: var(--hc-fill); }
  li.selected { background: var(--hc-accent-soft); }
  li.segment { padding-left: 28px; }
  li input { flex: none; width: 16px; height: 16px; margin: 0; cursor: pointer; }
  li button, li button:hover { min-height: 31px; padding: 0 8px 0 10px; text-align: left; font-weight: 500; background: none; outline-offset: -2px; }
  .tools { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; }
  .tools button { padding: 0 8px; white-space: nowrap; }
  .tools > :last-child:nth-child(odd) { grid-column: span 2; }
  .icons { display: flex; background: var(--hc-fill); border-radius: var(--hc-radius-small); }
  .icons + .icons { margin-top: -6px; }
  .icons button.icon { flex: 1; width: auto; color: inherit; }
  .columns { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 6px; }
  .mode { padding: 12px; border: 1px solid var(--hc-accent); border-radius: var(--hc-radius-small); }

  .keys { columns: 2 320px; column-gap: 32px; margin: 0; }
  .keys div { justify-content: space-between; padding: 5px 0; break-inside: avoid; border-bottom: 1px solid var(--hc-line); }
  .keys dd { margin: 0; white-space: nowrap; }

  @container studio (max-width: 1040px) {
    header button:not(:nth-of-type(2)) .words, .words span { display: none; }
    aside { width: 280px; }
  }
  @container studio (max-width: 720px) {
    .page { gap: 8px; padding: 8px 10px 0; }
    header h1, .bar .help { display: none; }
    header.row { gap: 4px; }
    header button { padding: 0 10px; }
    .work { flex-direction: column; gap: 8px; }
    .desk { flex: none; height: min(72cqw + 46px, 55%); }
    aside { flex: 1; width: auto; gap: 8px; padding-bottom: 8px; }
    ul.card { display: flex; flex: none; gap: 6px; max-height: none; min-height: 0; padding: 0; background: none; border: 0; border-radius: 0; scrollbar-width: none; }
    li.row { flex: none; max-width: 70%; padding-left: 12px; border-radius: 20px; box-shadow: inset 0 0 0 1px var(--hc-line); }
    li.segment { border-radius: 6px; }
    li button, li button:hover { min-height: 40px; padding-right: 14px; }
    li input { width: 20px; height: 20px; }
    .inspector { padding: 12px; }
  }
`;var ki=class extends x{constructor(){super(...arguments);this.resizes=new ResizeObserver(([e])=>{e&&this.editor.camera.resize(y(e.contentRect.width,e.contentRect.height))});this.watchSize=e=>e?this.resizes.observe(e):this.resizes.disconnect();this.endPanning=e=>{e instanceof KeyboardEvent&&e.key!==" "||(this.pointers.pans=!1,this.requestUpdate())}}disconnectedCallback(){super.disconnectedCallback(),this.editor?.open(void 0)}onKey(e){let[t]=e.composedPath();if(!t)return;let n=t.matches(".stage");if(!((e.ctrlKey||e.metaKey?t.matches("[type=text], [type=number]"):t.matches("select, input:not([type=checkbox])")&&e.key!=="Escape")||!n&&/^(Enter| )$/.test(e.key))){if(e.key===" ")this.pointers.pans=!0;else if(e.key==="?")this.dialog="keys";else if(this.editor.isHeld)e.key==="Escape"&&this.pointers.cancel();else if(!Fa(this.editor,e))return;e.preventDefault(),e.stopPropagation(),this.requestUpdate()}}onDrop(e){e.preventDefault();let[t]=e.dataTransfer?.files??[];t&&Zn(this,this.engine,t)}update(e){if(this.editor?.engine!==this.engine){let n=()=>this.requestUpdate();this.editor=new Zs(this.engine,n,r=>K(this,r)),this.pointers=new sn(this.editor,n)}this.editor.follow();let t=this.shadowRoot?.activeElement;super.update(e),t&&!t.isConnected&&this.focusStage()}updated(){let e=this.editor.only?.key;e&&e!==this.listedKey&&[...this.renderRoot.querySelectorAll("li.selected")].at(-1)?.scrollIntoView({block:"nearest",inline:"nearest"}),this.listedKey=e}focusStage(){this.renderRoot.querySelector(".stage")?.focus({preventScroll:!0})}render(){let{editor:e}=this;return e.arrangement.layout?e.items.length?c`
      <div class="page" @keydown=${this.onKey}>
        <header class="row">
          <h1>Layout</h1>
          <hc-saved-layouts class="grow"></hc-saved-layouts>
          ${this.renderButton(Kt,"Floor plan",()=>this.show("plan"))}
          ${this.renderButton(oo,"Sweep across",()=>yi(e,ce.sweep))}
          ${this.renderButton(ro,"Sweep down",()=>yi(e,ce.sweepDown))}
        </header>
        <div class="work">
          ${this.renderDesk()}
          <aside>
            ${Oa(e,()=>this.focusStage())}
            <section class="card stack inspector" aria-label="Selection">${La(e)}</section>
          </aside>
        </div>
        <p class="unseen" role="status">${e.news}</p>
      </div>
      ${this.dialog==="plan"?c`<hc-plan-dialog @close=${()=>this.show()}></hc-plan-dialog>`:m}
      ${this.dialog==="keys"?this.renderKeys():m}`:c`<hc-welcome></hc-welcome>`:m}show(e){this.dialog=e}renderButton(e,t,n){let[r,o]=t.split(" ");return c`<button aria-label=${t} title=${t} @click=${n}>${w(e)}<span class="words">${r}<span> ${o}</span></span></button>`}renderDesk(){let{editor:e,pointers:t}=this,n=r=>Hi(e,r);return c`
      <div class="desk" @dragover=${r=>r.preventDefault()} @drop=${this.onDrop}>
        <div class="stage" tabindex="0" role="application" ${ma(this.watchSize)}
          aria-label="The room. Press N for the next device, the arrows to move it, and ? for all keys."
          style=${ii({cursor:t.pans?"grab":t.cursor})}
          @pointerdown=${t.onDown} @pointermove=${t.onMove} @pointerleave=${t.onLeave}
          @pointerup=${t.onUp} @pointercancel=${t.onUp}
          @dblclick=${t.onDoubleClick} @wheel=${t.onWheel}
          @keyup=${this.endPanning} @blur=${this.endPanning}>
          <hc-layout-lamps .editor=${e} .items=${e.items} .view=${e.camera.stamp}></hc-layout-lamps>
          <svg class="overlay" aria-hidden="true">${Za(e,t)}</svg>
        </div>
        <div class="bar row" role="group" aria-label="Tools">
          ${[ce.undo,ce.redo,ce.snap].map(n)}
          <span class="grow"></span>
          ${n(ce.zoomOut)}
          <span class="zoom small muted">${Math.round(e.camera.zoom*100)}%</span>
          ${[ce.zoomIn,ce.fit].map(n)}
          <span class="help">${_(Br,"Keys",()=>this.show("keys"))}</span>
        </div>
      </div>`}renderKeys(){let e=[...Object.entries(Ba),...Object.values(ce).map(({label:t,key:n})=>[t,n])];return c`
      <hc-dialog heading="Keys" wide @close=${()=>this.show()}>
        <dl class="keys">
          ${e.map(([t,n])=>c`<div class="row"><dt>${t}</dt><dd><code>${n}</code></dd></div>`)}
        </dl>
      </hc-dialog>`}};ki.styles=[E,Va,Ya],p([b()],ki.prototype,"dialog",2),ki=p([v("hc-layout-view")],ki);var Vl=3e4,Ke=class extends x{constructor(){super(...arguments);this.kind="stream";this.name="";this.source="";this.problem="";this.isBusy=!1;this.close=()=>this.dispatchEvent(new Event("close"))}async add(){let{kind:e,source:t}=this,n=this.name.trim()||(e==="stream"?"Stream":void 0);this.isBusy=!0,this.problem="";try{await this.engine.call(`add_${e}`,{name:n,[e==="stream"?"url":"entity_id"]:t}),this.close()}catch(r){this.problem=r.message}this.isBusy=!1}renderCameras(){let e=async()=>this.engine.connection.entities?.(),t=this.engine.cached("camera names",e,Vl).value;if(!t)return m;let n=Object.entries(t).filter(([o])=>o.startsWith("camera.")).map(([o,a])=>({value:o,label:a||o}));if(!n.length)return R("Home Assistant has no cameras.");let r=o=>{this.source=o,this.name=n.find(({value:a})=>a===o)?.label??""};return c`<hc-select label="Camera" .options=${n} .value=${this.source} .set=${r}></hc-select>`}renderAddress(){return c`<hc-text label="Address" eager placeholder="rtsp://user:password@192.168.1.20/live"
      hint="RTSP, RTMP, HLS or MJPEG. Afterwards only its host is shown."
      .value=${this.source} .set=${e=>this.source=e}></hc-text>`}render(){return c`
      <hc-dialog heading="Add a ${this.kind}" @close=${this.close}>
        <div class="stack">
          ${this.kind==="stream"?this.renderAddress():this.renderCameras()}
          <hc-text label="Name" eager .value=${this.name} .set=${e=>this.name=e}></hc-text>
          ${R(this.problem,"error")}
        </div>
        <button slot="actions" @click=${this.close}>Cancel</button>
        <button slot="actions" class="primary" ?disabled=${!this.source||this.isBusy} @click=${this.add}>${this.isBusy?"Connecting\u2026":"Add"}</button>
      </hc-dialog>`}};Ke.styles=O,p([g()],Ke.prototype,"kind",2),p([b()],Ke.prototype,"name",2),p([b()],Ke.prototype,"source",2),p([b()],Ke.prototype,"problem",2),p([b()],Ke.prototype,"isBusy",2),Ke=p([v("hc-add-live")],Ke);var ep=512*2**20,tp=.5,ip=12,sp={cover:"Fill",contain:"Show all of it",stretch:"Stretch",tile:"Tile"},Ce=class extends x{constructor(){super(...arguments);this.uploads=[];this.search="";this.target="all";this.fit="cover";this.sending=Promise.resolve()}take(e){for(let t of this.engine.can("admin")?e??[]:[]){let n={file:t,share:0};this.uploads=[...this.uploads,n],this.sending=this.sending.then(()=>this.send(n))}this.chooser.value=""}async send(e){let{file:t}=e;try{if(t.size>ep)throw new Error("It is larger than 512 MiB.");let n=await this.engine.upload(t,o=>{e.share=o,this.requestUpdate()}),r=t.name.replace(/(?<=.)\.\w+$/,"").slice(0,100);await this.engine.call("add_asset",{upload_id:n,name:r}),this.forget(e)}catch(n){e.problem=z(n.message),this.requestUpdate()}}forget(e){this.uploads=this.uploads.filter(t=>t!==e)}async show({id:e,name:t}){let[n="",r]=this.target.split(/:(.*)/),o=r?{[n]:[r]}:{},a={asset:e,fit:this.fit,transition_s:tp,...o},l=await this.act("show_asset",a);l?.problem&&K(this,new Error(`${t} cannot be shown: ${l.problem}`))}async rename({id:e,name:t}){let n=await De(this,"media",t);n&&await this.act("rename_asset",{asset:e,name:n})}async discard({id:e,name:t}){let n=`Delete \u201C${t}\u201D?`;if(await H(this,{heading:n,action:"Delete",danger:!0}))try{await this.engine.call("delete_asset",{asset:e})}catch(r){let{code:o,details:a}=r;if(o!==es||!Array.isArray(a.used_by))return K(this,r);let l=`It is used by ${a.used_by.join(", ")}.`;await H(this,{heading:n,text:l,action:"Delete anyway",danger:!0})&&await this.act("delete_asset",{asset:e,force:!0})}}drop(e){e.preventDefault(),this.take(e.dataTransfer?.files)}render(){let e=Tt(this.engine),t=this.engine.can("admin");return c`
      <div class="page" @dragover=${n=>n.preventDefault()} @drop=${this.drop}>
        <header class="row wrap">
          <h1 class="grow">Media</h1>
          <button aria-label="Add a stream" ?hidden=${!t} @click=${()=>this.adding="stream"}>${w(ts)}Stream</button>
          <button aria-label="Add a camera" ?hidden=${!t||this.engine.connection.standalone} @click=${()=>this.adding="camera"}>${w(ss)}Camera</button>
          <button class="primary" ?hidden=${!t} @click=${()=>this.chooser.click()}>${w(bs)}Upload</button>
          <input type="file" multiple hidden accept="image/*,video/*,.mkv" @change=${()=>this.take(this.chooser.files)} />
        </header>
        ${this.uploads.length?c`<section class="card list" aria-label="Uploads">${this.uploads.map(n=>this.renderUpload(n))}</section>`:m}
        ${e&&(e.length?this.renderAssets(e):this.renderEmpty(t))}
      </div>
      ${this.adding?c`<hc-add-live kind=${this.adding} @close=${()=>this.adding=void 0}></hc-add-live>`:m}`}renderEmpty(e){return we(cs,"No media yet",e?"Drop pictures, GIFs or videos here to show them on your lights and displays.":"An administrator can add pictures, videos and cameras.")}renderUpload(e){let{file:t,share:n,problem:r}=e,o=r?c`<span class="error" role="alert">${r}</span>`:n<1?c`<progress aria-label=${t.name} .value=${n}></progress>`:"Checking\u2026";return c`<div class="item">${A(t.name,o)}${r?_(le,"Dismiss",()=>this.forget(e)):m}</div>`}get targets(){let{zones:e,devices:t}=this.lights,n=(r,o)=>o.map(([a,{name:l}])=>({value:`${r}:${a}`,label:l,name:l})).sort(fe);return[{value:"all",label:"All lights"},...n("zones",Object.entries(e).filter(([,r])=>r.light)),...n("devices",Object.entries(t).filter(([,r])=>!r.released))]}renderAssets(e){let t=e.filter(n=>Y(this.search,n.name,zi(n)));return c`
      <div class="pair choices">
        <hc-select label="Show on" .options=${this.targets} .value=${this.target} .set=${n=>this.target=n}></hc-select>
        <hc-select label="Fit" .options=${N(sp)} .value=${this.fit} .set=${n=>this.fit=n}></hc-select>
        ${e.length>=ip||this.search?ke("Search media",this.search,n=>this.search=n):m}
      </div>
      <div class="grid">${Q(t,({id:n})=>n,n=>this.renderAsset(n))}</div>`}renderAsset(e){let{id:t,name:n,showing:r,problem:o}=e,a=o?c`<span class="error">${z(o)}</span>`:c`<span class="detail truncate">${zi(e)}</span>`,l=[_(Ie,"Rename",()=>this.rename(e)),_(pe,"Delete",()=>this.discard(e))];return c`
      <article class="card" aria-label=${n} aria-current=${r}>
        <button class="picture" aria-label="Show ${n}" @click=${()=>this.show(e)}>
          <hc-asset-picture asset=${t}></hc-asset-picture>
          <span class="badge">${r?"Showing":"Show"}</span>
        </button>
        <div class="row wrap">${A(n,a)}<span class="actions">${this.engine.can("admin")?l:m}</span></div>
      </article>`}};Ce.styles=[O,$`
      .page { min-height: 70dvh; }
      .choices { max-width: 620px; align-items: end; }
      .grid { --column: 230px; }
      article.card { padding: 0; overflow: hidden; }
      article[aria-current="true"] { border-color: var(--hc-accent); box-shadow: 0 0 0 1px var(--hc-accent); }
      article > .row { gap: 0; padding: 8px 4px 8px 12px; }
      article > .row > .grow { flex-basis: 110px; }
      .actions { display: flex; margin-left: auto; }
      .picture { position: relative; display: block; width: 100%; padding: 0; border-radius: 0; outline-offset: -2px; }
      hc-asset-picture { --fit: contain; aspect-ratio: 16 / 10; }
      .badge { position: absolute; top: 8px; left: 8px; color: #fff; background: #000a; opacity: 0; }
      .picture:is(:hover, :focus-visible) .badge { opacity: 1; }
      [aria-current="true"] .badge { color: var(--hc-on-accent); background: var(--hc-accent); opacity: 1; }
      progress { width: 100%; accent-color: var(--hc-accent); }
      @container studio (max-width: 720px) { .grid { --column: 150px; gap: 10px; } }
    `],p([b()],Ce.prototype,"uploads",2),p([b()],Ce.prototype,"adding",2),p([b()],Ce.prototype,"search",2),p([b()],Ce.prototype,"target",2),p([b()],Ce.prototype,"fit",2),p([at("input[type=file]")],Ce.prototype,"chooser",2),Ce=p([v("hc-media-view")],Ce);var Qn="Follow scene",ec=48,Yi=class extends x{render(){let i=Object.entries(this.lights.devices),e=i.length-ec;return c`
      <div class="grid">${i.slice(0,ec).map(([t,n])=>this.renderTile(t,n))}</div>
      ${e>0?c`<p class="muted small">And ${B(e,"more device")}.</p>`:m}`}renderTile(i,e){let{health:t,light:n}=e,r=this.engine.can("control")&&!e.released,o=n.effect!==Qn&&!e.display,a=t.state==="ok",l=e.display?"Display":B(e.led_count,"LED"),h=a?o?n.effect??"Its own colour":l:z(t.problem??t.state);return c`
      <div class="card row">
        <div class="grow">
          <p class="name truncate" title=${e.name}>${e.name}</p>
          <p class="small truncate ${a||e.released?"muted":"warning"}" title=${h}>${h}</p>
          ${o&&r?c`<button class="small" @click=${()=>this.act("set_light",{device:i,effect:Qn})}>${Qn}</button>`:m}
        </div>
        ${r?c`<hc-switch title=${e.name} .value=${n.on} .set=${d=>this.act("set_light",{device:i,on:d})}></hc-switch>`:m}
      </div>`}};Yi.styles=[E,$`
      :host { display: grid; gap: 8px; }
      .grid { --column: 168px; gap: 8px; }
      .card { padding: 9px 12px; border-radius: 12px; }
      .name { font-weight: 550; }
      button, button:hover { min-height: 0; padding: 0; background: none; color: var(--hc-accent); }
    `],Yi=p([v("hc-device-tiles")],Yi);var np=[{id:"borealis",name:"Borealis"},{id:"plasma",name:"Plasma"},{id:"fireplace",name:"Fireplace"},{id:"ocean_waves",name:"Ocean Waves"},{id:"lava_lamp",name:"Lava Lamp"},{id:"spectrum",name:"Spectrum"}],It=class extends x{setLight(i){return this.act("set_light",i)}play(i){return this.setLight({effect:i,transition_s:Di})}placeOf({clientX:i,clientY:e}){let{left:t,top:n,width:r,height:o}=this.room.getBoundingClientRect(),a=l=>Math.min(Math.max(l,0),1);return{x:a((i-t)/r),y:a((e-n)/o)}}point(i){let e=i.type==="pointerleave";this.pointedAt=e?void 0:this.room.deviceAt(this.placeOf(i))}render(){if(!Object.keys(this.lights.devices).length)return c`<hc-welcome></hc-welcome>`;let i=this.engine.can("control"),e=i&&Wt(this.engine).effect?.category==="interactive",n=this.lights.devices[this.pointedAt??""]?.name??(e?"Tap the room to set it off":void 0);return c`
      <div class="page">
        <div class="stage">
          <hc-room @pointermove=${this.point} @pointerleave=${this.point}
            @click=${r=>e&&this.act("trigger",this.placeOf(r))}></hc-room>
          ${n?c`<p class="caption small truncate">${n}</p>`:m}
        </div>
        <aside class="stack">
          ${this.renderMaster(i)}
          <section class="look card"><hc-look></hc-look></section>
          ${i?this.renderScenes():m}
        </aside>
        <div class="below stack">
          ${i?this.renderFavorites():m}
          <section class="devices stack"><h3>Devices</h3><hc-device-tiles></hc-device-tiles></section>
        </div>
      </div>`}renderMaster(i){let{on:e,brightness:t,rgb:n}=this.lights.output.light,r=de(this.engine)?.playlist;return c`
      <section class="card stack">
        <div class="master row">
          <button class="power ${e?"primary":""}" role="switch" aria-checked=${e} aria-label="Power" title="Power"
            ?disabled=${!i} @click=${()=>this.setLight({on:!e})}>${w(Wr)}</button>
          <hc-slider class="grow" label="Brightness" min="1" max="100" step="1" unit="%" .value=${t}
            ?disabled=${!i} .set=${o=>this.setLight({brightness:o})}></hc-slider>
        </div>
        <div class="row" ?hidden=${!i}>
          <hc-effect-picker class="grow" .value=${de(this.engine)?.effect?.id} .set=${o=>this.play(o)}></hc-effect-picker>
          <hc-color wheel title="Show one colour" .value=${Qe(n,255)} .set=${o=>this.setLight({color:o})}></hc-color>
        </div>
        ${r&&i?c`<div class="row"><p class="grow truncate"><span class="muted">Playlist</span> ${r.name}</p>
                ${_(us,"Next in the playlist",()=>this.act("next_in_playlist"))}</div>`:m}
      </section>`}renderScenes(){let i=Object.entries(this.lights.scenes),e=this.engine.can("admin"),t=de(this.engine)?.scene.id;return c`
      <section class="card stack" ?hidden=${!i.length&&!e}>
        <h3>Scenes</h3>
        <div class="scenes row wrap">
          ${i.map(([n,{name:r}])=>c`<button class="chip" aria-pressed=${n===t}
              @click=${()=>this.act("turn_on_scene",{name:n})}><span class="truncate">${r}</span></button>`)}
          ${e?c`<button class="chip quiet muted" @click=${()=>si(this)}>${w($r)}Save as scene</button>`:m}
        </div>
      </section>`}renderFavorites(){let i=qt(this.engine);if(!i)return m;let e=this.lights.output.light.effect;return c`
      <h3>${i.length?"Favourites":"To try"}</h3>
      <div class="looks grid">
        ${(i.length?i:np).map(({id:t,name:n})=>c`<button class="tile" aria-pressed=${n===e} @click=${()=>this.play(t)}>
            <hc-thumbnail effect=${t}></hc-thumbnail><span class="truncate">${n}</span>
          </button>`)}
      </div>`}};It.styles=[E,Zt,$`
      .page { display: grid; grid-template: "stage aside" auto "below aside" 1fr / minmax(0, 1fr) 330px; align-items: start; }
      .stage { grid-area: stage; position: relative; overflow: hidden; background: var(--hc-night); border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      hc-room { width: min(100%, max(84dvh, 320px)); margin: 0 auto; overflow: visible; }
      .caption { position: absolute; left: 12px; bottom: 12px; max-width: 80%; padding: 4px 10px; border-radius: 12px; color: #fff; background: #000a; pointer-events: none; }
      aside { grid-area: aside; }
      .below { grid-area: below; gap: 10px; }
      .master { gap: 14px; }
      .power { width: 48px; height: 48px; flex: none; padding: 0; border-radius: 50%; }
      .power svg.icon { width: 24px; height: 24px; }
      .scenes { gap: 6px; max-height: 190px; overflow: auto; }
      .chip.quiet { padding-left: 8px; gap: 6px; }
      .looks { --column: 104px; gap: 12px; margin-bottom: 6px; }
      @container studio (max-width: 860px) {
        .page { display: flex; align-items: stretch; gap: 12px; }
        /* What a guest reaches for comes first. */
        aside.stack, .below.stack { display: contents; }
        .look, .devices { order: 1; }
        .looks { --column: 96px; }
      }
    `],p([b()],It.prototype,"pointedAt",2),p([at("hc-room")],It.prototype,"room",2),It=p([v("hc-room-view")],It);function Si(s){return s.query("list_scene_looks",{},"scenes").value?.scenes}function nn({scene:s,effect_id:i,preset_id:e},t){let n=ht(t)?.find(({id:r})=>r===e);return(s??n??He(t,i))?.name??`${i}`}function Vn(s,i){let e=s.map((t,n)=>{let r=100*(n+.5)/s.length;return`radial-gradient(${25+70/s.length}% 115% at ${r}% ${n%2?15:90}%, ${t}, transparent)`});return c`<span class=${i} style="background: ${[...e,"var(--hc-night)"].join()}"></span>`}function rn(s="",i){return i?.colors||!s?Vn(i?.colors??[],"emblem"):c`<hc-thumbnail class="emblem" effect=${s}></hc-thumbnail>`}var rp=["Scenes","Presets","Effects"],wt=class extends x{constructor(){super(...arguments);this.search=""}render(){let e={Scenes:Si(this.engine),Presets:ht(this.engine)?.toSorted(fe),Effects:Le(this.engine)?.filter(r=>!dt(r)&&!r.unavailable)},t=this.kind??(Object.keys(this.lights.scenes).length?"Scenes":"Effects"),n=(e[t]??[]).filter(({name:r})=>Y(this.search,r));return c`
      <div class="stack">
        <div class="row">${rp.map(r=>c`<button class="chip" aria-pressed=${r===t} @click=${()=>this.kind=r}>${r}</button>`)}</div>
        ${ke(`Search ${t.toLowerCase()}`,this.search,r=>this.search=r)}
        <div class="looks">
          ${n.map(({id:r,name:o,...a})=>c`<button class="entry quiet" aria-label="Add ${o}" @click=${()=>this.pick({[t==="Scenes"?"scene":"effect"]:r})}>${rn(r,a)}${A(o)}${w(D)}</button>`)}
          <p class="empty" ?hidden=${n.length>0}>None to add.</p>
        </div>
      </div>`}};wt.styles=[O,$`
      .looks { height: min(440px, 55dvh); margin: 0 -10px; overflow: auto; }
      .entry { display: flex; width: 100%; padding-block: 5px; outline-offset: -2px; }
      .name { font-weight: 400; }
      svg { color: var(--hc-muted); }
    `],p([g({attribute:!1})],wt.prototype,"pick",2),p([b()],wt.prototype,"search",2),p([b()],wt.prototype,"kind",2),wt=p([v("hc-look-picker")],wt);var op=32;function er({id:s,playing:i},e){return i?[_(us,"Skip",()=>e("next_in_playlist")),_(no,"Stop",()=>e("stop_playlist"))]:c`<button @click=${()=>e("start_playlist",{playlist:s})}>${w(Gr)}Play</button>`}var kt=class extends x{constructor(){super(...arguments);this.newName="";this.change=e=>this.act("update_playlist",{playlist:this.playlist?.id,...e});this.add=async e=>{if(this.playlist)return this.change({add:[e]});let t={name:this.newName,entries:[e]},n=await this.act("save_playlist",t);n&&C(`scenes/${n.playlist.id}`)}}async keep(e){this.outdated!==this.playlist&&(this.outdated=this.playlist,await this.change({keep:e})||(this.outdated=void 0))}async rename({name:e}){let t=await De(this,"playlist",e);t&&await this.change({name:t})}async discard({id:e,name:t}){await xe(this,t,"Its scenes and presets stay.")&&await this.act("delete_playlist",{playlist:e})&&C("scenes")}render(){let{playlist:e}=this;return c`
      <div class="page">
        <header class="row">
          ${_(Xt,"All scenes",()=>C("scenes"))}
          <h1 class="grow truncate">${e?.name??this.newName}</h1>
          ${e&&[_(Ie,"Rename",()=>this.rename(e)),_(pe,"Delete playlist",()=>this.discard(e)),er(e,(t,n)=>this.act(t,n))]}
        </header>
        <div class="columns">
          ${e?c`<div class="stack">${this.renderEntries(e)}${this.renderTiming(e)}</div>`:c`<div class="card">${we(ms,"Nothing to play yet","Add the first scene, preset or effect.")}</div>`}
          <section class="card stack"><h2>Add looks</h2><hc-look-picker .pick=${this.add}></hc-look-picker></section>
        </div>
      </div>`}renderEntries({entries:e,position:t}){let n=Si(this.engine),r=[...e.keys()],o=e.map((a,l)=>{let h=nn(a,this.engine),d=a.scene?"Scene":a.preset_id?"Preset":"Effect",u=f=>this.keep(r.with(l,l+f).with(l+f,l));return c`
        <div class="row" role="listitem" aria-label=${h}>
          ${rn(a.preset_id??a.effect_id,n?.find(({id:f})=>f===a.scene?.id))}
          ${A(h,l===t?c`<span class="accent">Showing now</span>`:d)}
          ${e.length>1?[_s(l,e.length,u),_(le,"Remove",()=>this.keep(r.toSpliced(l,1)))]:m}
        </div>`});return c`<section class="card list" role="list">${o}</section>`}renderTiming({seconds:e,beats:t,shuffle:n,transition_s:r}){let o=a=>l=>this.change({[a]:l});return c`
      <section class="card stack">
        <h2>Timing</h2>
        <hc-select label="Move on" .options=${N({time:"After a time",beats:"After some beats of the music"})} .value=${t?"beats":"time"}
          .set=${a=>this.change({beats:a==="beats"?op:0})}></hc-select>
        <div class="pair">
          ${t?G("Beats",t,o("beats")):m}
          ${G(t?"Seconds in silence":"Seconds each",e,o("seconds"))}
          ${G("Fade (seconds)",r,o("transition_s"))}
        </div>
        <hc-switch label="Shuffle" .value=${n} .set=${o("shuffle")}></hc-switch>
      </section>`}};kt.styles=[O,$`.list .row { gap: 0; } .emblem { margin-right: 12px; }`],p([g({attribute:!1})],kt.prototype,"playlist",2),p([g()],kt.prototype,"newName",2),p([b()],kt.prototype,"outdated",2),kt=p([v("hc-playlist-page")],kt);var ap={Linear:"Even",EaseIn:"Slow start",EaseOut:"Slow end",EaseInOut:"Slow start and end"},Ei=class extends x{constructor(){super(...arguments);this.sceneId="";this.close=()=>this.dispatchEvent(new Event("close"));this.change=e=>this.act("update_scene",{scene:this.sceneId,...e})}setOrClear(e,t){return this.change(t===""?{clear:[e]}:{[e]:t})}async discard({id:e,name:t}){await xe(this,t,"It also leaves every playlist, and automations that use it will fail.")&&await this.act("delete_scene",{scene:e})&&this.close()}render(){let e=this.ask("get_scene",{scene:this.sceneId,brief:!0});if(!e)return m;let{transition:t,activation_brightness:n,unassigned_behavior:r}=e,o=this.ask("list_layouts",{},"set_up")?.layouts??[],a=e.zones.filter(({role:d})=>d!=="display"),l={off:"Go dark",hold:"Keep their last picture",...Object.fromEntries(a.map(({id:d,name:u})=>[d,`Show ${u}`]))},h=d=>this.change(a.some(({id:u})=>u===d)?{fallback_zone:d}:{unassigned_behavior:d});return c`
      <hc-dialog heading="Scene settings" @close=${this.close}>
        <div class="stack">
          <hc-text label="Name" .value=${e.name} .set=${d=>this.act("rename_scene",{scene:e.id,name:d})}></hc-text>
          <hc-text label="Note" placeholder="Optional" .value=${e.description??""} .set=${d=>this.setOrClear("description",d)}></hc-text>
          <div class="pair">
            ${G("Fade (seconds)",t.duration_ms/1e3,d=>this.change({transition:{duration_ms:Math.round(d*1e3)}}))}
            <hc-select label="Pace" placeholder="Its own curve" .options=${N(ap)} .value=${t.easing} .set=${d=>this.change({transition:{easing:d}})}></hc-select>
          </div>
          <hc-switch label="Set the brightness too" .value=${n!==null} .set=${d=>this.setOrClear("activation_brightness",d?1:"")}></hc-switch>
          <hc-slider label="Brightness" ?hidden=${n===null} .value=${n??1} .set=${d=>this.change({activation_brightness:d})}></hc-slider>
          <hc-select label="Layout" ?hidden=${o.length<2} .value=${e.layout_id??""} .set=${d=>this.setOrClear("layout",d)}
            .options=${[{value:"",label:"Whichever is active"},...o.map(({id:d,name:u})=>({value:d,label:u}))]}></hc-select>
          <hc-select label="LEDs outside every zone" .options=${N(l)} .value=${typeof r=="string"?r:r.fallback} .set=${h}></hc-select>
          <button @click=${()=>Cs(this,e.name)}>Replace with what is showing</button>
        </div>
        <button slot="actions" class="quiet danger" @click=${()=>this.discard(e)}>Delete scene</button>
        <button slot="actions" class="primary" @click=${this.close}>Done</button>
      </hc-dialog>`}};Ei.styles=[O,$`:host { display: contents; } .danger { margin-right: auto; }`],p([g()],Ei.prototype,"sceneId",2),Ei=p([v("hc-scene-settings")],Ei);var rt=class extends x{constructor(){super(...arguments);this.path="";this.search="";this.settingsOf="";this.newName=""}async createPlaylist(e){let n=await $e(this,{heading:"New playlist",action:"Create",field:{label:"Playlist name"}});if(n){if(e.some(r=>r.name.toLowerCase()===n.toLowerCase()))return K(this,new Error(`A playlist named ${n} exists. Choose another name.`));this.newName=n,C("scenes/new")}}render(){let e=this.ask("list_playlists")?.playlists,t=Si(this.engine);if(!e||!t)return m;let n=this.engine.can("admin"),r=e.find(({id:a})=>a===this.path);if(n&&(r||this.path&&this.newName))return c`<hc-playlist-page .playlist=${r} newName=${this.newName}></hc-playlist-page>`;let o=e.filter(({name:a})=>Y(this.search,a));return c`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Scenes</h1>
          ${t.length+e.length?ke("Search",this.search,a=>this.search=a):m}
          <button aria-label="New playlist" ?hidden=${!n} @click=${()=>this.createPlaylist(e)}>${w(D)}Playlist</button>
          <button class="primary" ?hidden=${!n} @click=${()=>si(this)}>Save as scene</button>
        </header>
        <div class="grid playlists" ?hidden=${!o.length}>${o.map(a=>this.renderPlaylist(a))}</div>
        ${bi([t,this.search,n],()=>this.renderScenes(t))}
      </div>
      ${this.settingsOf in this.lights.scenes?c`<hc-scene-settings sceneId=${this.settingsOf} @close=${()=>this.settingsOf=""}></hc-scene-settings>`:m}`}renderPlaylist(e){let{id:t,name:n,entries:r,beats:o,seconds:a,playing:l,position:h=-1}=e,d=r[h],u=d?`Playing ${nn(d,this.engine)}`:te(B(r.length,"look"),`${o?B(o,"beat"):Ft(a)} each`);return c`
      <article class="card row" aria-label=${n} aria-current=${l}>
        <button class="entry bare grow" ?inert=${!this.engine.can("admin")} @click=${()=>C(`scenes/${t}`)}>${U(ms,l?"accent":"muted")}${A(n,u)}</button>
        ${er(e,(f,k)=>this.act(f,k))}
      </article>`}renderScenes(e){if(!e.length)return we(hs,"No scenes yet","Get the room looking right, then save the look. A scene brings it back with one tap, by voice or from an automation.");let t=e.filter(n=>Y(this.search,n.name,n.description??"",...n.effects));return t.length?c`<div class="grid scenes">${Q(t,({id:n})=>n,n=>this.renderScene(n))}</div>`:c`<p class="empty">No scene matches.</p>`}renderScene({id:e,name:t,description:n,effects:r,colors:o,active:a}){let l=c`<span class="detail truncate">${n||r.join(", ")||"Dark"}</span>`;return c`
      <article class="card scene" aria-label=${t} aria-current=${a}>
        <button class="bare" title=${t} @click=${()=>this.act("turn_on_scene",{name:e})}>${Vn(o,"glow")}${A(t,l)}</button>
        ${a?c`<span class="badge">${w(pt)}Active</span>`:m}
        ${this.engine.can("admin")?_(Er,"Settings",()=>this.settingsOf=e):m}
      </article>`}};rt.styles=[O,$`
      .playlists { gap: 12px; }
      .playlists .card { padding: 12px 14px; }
      .scenes { --column: 200px; }
      article[aria-current="true"] { border-color: var(--hc-accent); box-shadow: 0 0 0 1px var(--hc-accent); }
      .scene { position: relative; padding: 0; content-visibility: auto; contain-intrinsic-height: auto 170px; }
      .scene .bare { display: block; width: 100%; text-align: left; outline-offset: -2px; }
      .glow { display: block; height: 112px; border-radius: calc(var(--hc-radius) - 1px) calc(var(--hc-radius) - 1px) 0 0; transition: filter 0.2s; }
      .bare:hover .glow { filter: brightness(1.2); }
      .scene .grow { display: block; padding: 10px 40px 10px 14px; }
      .scene > .icon { position: absolute; right: 2px; bottom: 10px; }
      .badge { position: absolute; top: 10px; left: 10px; color: #fff; background: #000a; pointer-events: none; }
      .badge svg.icon { width: 14px; height: 14px; margin: -2px 3px 0 0; }
      @container studio (max-width: 720px) { .scenes { --column: 150px; gap: 12px; } .glow { height: 88px; } }
    `],p([g()],rt.prototype,"path",2),p([b()],rt.prototype,"search",2),p([b()],rt.prototype,"settingsOf",2),p([b()],rt.prototype,"newName",2),rt=p([v("hc-scenes-view")],rt);var cp={Play:[{id:"room",title:"Room",icon:fs,role:"read"},{id:"effects",title:"Effects",icon:xr,role:"control"},{id:"scenes",title:"Scenes",icon:hs,role:"control"}],Design:[{id:"layout",title:"Layout",icon:Nr,role:"admin"},{id:"layers",title:"Layers",icon:ls,role:"control"},{id:"media",title:"Media",icon:cs,role:"control"},{id:"faces",title:"Faces",icon:ps,role:"control"}],"Set up":[{id:"devices",title:"Devices",icon:St,role:"admin"},{id:"audio",title:"Audio",icon:mo,role:"control"},{id:"import",title:"Import",icon:as,role:"admin"},{id:"agents",title:"Agents",icon:Vr,role:"admin"},{id:"diagnostics",title:"Diagnostics",icon:so,role:"admin"}]};function tc(s){return`hc-${s.id}-view`}function ic(s){return Object.entries(cp).map(([i,e])=>[i,e.filter(({role:t})=>s(t))]).filter(([,i])=>i.length)}var sc=4,Dt=class extends Re{constructor(){super(...arguments);this.showsMore=!1;this.refresh=()=>this.requestUpdate()}connectedCallback(){super.connectedCallback(),addEventListener("hashchange",this.refresh),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("hashchange",this.refresh),this.stopListening?.(),this.stopListening=void 0}willUpdate(e){!this.isConnected||this.stopListening&&!e.has("engine")||(this.stopListening?.(),this.stopListening=this.engine.listen(this.refresh))}showMore(e){this.showsMore=e}open(e){this.showsMore=!1,C(e.id)}render(){let e=ic(d=>this.engine.can(d)),t=e.flatMap(([,d])=>d),n=Oo(),r=t.find(({id:d})=>d===n.view),o=r??t[0],a=d=>c`
      <button class="quiet" aria-current=${d===o?"page":"false"} @click=${()=>this.open(d)}>
        ${w(d.icon)}<span>${d.title}</span>
      </button>`,l=t.slice(sc),h=c`<slot name="footer"></slot>`;return c`
      <hc-surface .engine=${this.engine}>
        <div class="frame">
          <nav class="rail" aria-label="Views">
            ${Eo}
            ${e.map(([d,u])=>c`<h3>${d}</h3>${u.map(a)}`)}
            <div class="grow"></div>
            ${this.showsMore?m:h}
          </nav>
          <div class="content">
            ${this.engine.lights&&!this.engine.online?c`<p class="away warning" role="status">The engine is away. Reconnecting…</p>`:m}
            ${o&&Z(o,this.renderView(o,r?n.rest:""))}
          </div>
          <nav class="bar" aria-label="Views" ?hidden=${t.length<2}>
            ${t.slice(0,sc).map(a)}
            <button class="quiet" ?hidden=${!l.length} aria-current=${o&&l.includes(o)?"page":"false"}
              @click=${()=>this.showMore(!0)}>${w(Sr)}<span>More</span></button>
          </nav>
        </div>
        ${this.showsMore?c`<hc-dialog heading="More" @close=${()=>this.showMore(!1)}><div class="more">${l.map(a)}${h}</div></hc-dialog>`:m}
      </hc-surface>`}renderView(e,t){if(!this.engine.lights)return c`<p class="empty" role="status">Connecting to the engine…</p>`;let n=ko(tc(e));return So`<main><${n} .path=${t}></${n}></main>`}};Dt.styles=[E,_o,$`
      :host, hc-surface, .frame { height: 100%; }
      hc-surface { container: studio / inline-size; }
      .frame { display: flex; background: var(--hc-page); }
      .content { position: relative; flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
      main { flex: 1; min-height: 0; overflow: auto; }
      /* It floats, so that nothing moves under a finger. */
      .away {
        position: absolute; inset: 8px 0 auto; z-index: 5; width: fit-content; margin: 0 auto; padding: 8px 16px; pointer-events: none;
        border-radius: 18px; background: color-mix(in srgb, currentColor 13%, var(--hc-card)); box-shadow: var(--hc-shadow);
      }
      .rail {
        display: flex; flex-direction: column; gap: 2px; flex: none; width: 196px; padding: 12px;
        overflow: auto; background: var(--hc-card); border-right: 1px solid var(--hc-line);
      }
      .brand { padding: 14px 10px 6px; }
      h3 { padding: 18px 12px 4px; font-size: 11px; letter-spacing: 0.07em; text-transform: uppercase; }
      .rail button, .more button { flex: none; justify-content: flex-start; gap: 12px; padding: 0 12px; }
      button[aria-current="false"] svg { color: var(--hc-muted); }
      .more { display: grid; }
      .more button { min-height: 48px; }
      .bar { display: none; padding: 6px 6px max(6px, env(safe-area-inset-bottom)); background: var(--hc-card); border-top: 1px solid var(--hc-line); }
      .bar button { flex: 1; flex-direction: column; gap: 1px; min-height: 50px; padding: 0; font-size: 11.5px; }
      @container studio (max-width: 1040px) {
        .rail { width: 76px; padding: 6px; }
        .rail button { flex-direction: column; justify-content: center; gap: 1px; min-height: 50px; padding: 0; font-size: 10.5px; }
        .brand { justify-content: center; }
        .brand span { display: none; }
        h3 { height: 1px; margin: 6px 12px; padding: 0; flex: none; overflow: hidden; background: var(--hc-line); }
      }
      @container studio (max-width: 720px) {
        .frame { flex-direction: column; }
        .rail { display: none; }
        .bar { display: flex; }
      }
    `],p([g({attribute:!1})],Dt.prototype,"engine",2),p([b()],Dt.prototype,"showsMore",2),Dt=p([v("hc-studio")],Dt);export{Eo as a,_o as b,Dt as c};
/*! Bundled license information:

lit-html/static.js:
lit-html/directives/ref.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/if-defined.js:
lit-html/directives/style-map.js:
lit-html/directives/guard.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/repeat.js:
lit-html/async-directive.js:
lit-html/directives/until.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/private-async-helpers.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
