import{a as Qn}from"./chunk-M37TTVWK.js";import{$ as Rr,$a as Zs,A as fr,Aa as ls,B as gr,Ba as Zr,C as vr,Ca as Yr,D as Yi,Da as ds,E as Qi,Ea as Qr,F as yr,Fa as Vr,G as br,Ga as eo,H as Vi,Ha as Ws,I as $r,Ia as to,J as xr,Ja as io,K as wr,Ka as so,L as kr,La as ps,M as Sr,Ma as H,N as Er,Na as q,O as _r,Oa as C,P as Or,Pa as x,Q as es,Qa as Me,R as Bt,Ra as je,S as Ar,Sa as lt,T as Pr,Ta as dt,U as ts,Ua as Ft,V as $t,Va as Xt,Wa as hs,X as Cr,Xa as Y,Ya as Re,Z as Tr,Za as jt,_ as Mr,_a as no,a as qi,aa as Nr,ab as ro,b as Gi,ba as Ir,bb as oo,c as Vn,ca as is,cb as ao,d as er,da as Dr,db as co,e as tr,ea as Lr,eb as ms,f as ir,fa as zr,fb as lo,g as sr,gb as po,h as nr,ha as ss,hb as ho,i as rr,ia as Te,ib as _,j as or,ja as Br,jb as w,k as Dt,ka as ns,kb as E,l as ar,la as I,lb as Ee,m as cr,ma as Fr,mb as _e,n as Wi,na as Xr,nb as Z,o as ct,oa as jr,p as Lt,pa as Ur,pb as mo,q as lr,qa as Jr,qb as Ut,r as le,ra as Kr,s as Zi,sa as Hr,t as dr,ta as rs,u as pr,ua as os,v as hr,va as qr,w as zt,wa as as,x as de,xa as cs,y as mr,ya as Gr,z as ur,za as Wr}from"./chunk-THVTMEGJ.js";import{A as Nt,B as ce,C as Se,D as at,E as It,a as d,b as y,c,d as K,e as qn,f as Pe,g as m,h as Ce,i as b,j as v,k as nt,l as Mt,m as ke,n as rt,o as Gn,p as Wn,q as Rt,r as ot,s as Zn,t as Yn,u as Hi,v as se,w as g,x as ae,y as L,z}from"./chunk-HCARJ7TU.js";var fo=Symbol.for(""),Qa=s=>{if(s?.r===fo)return s?._$litStatic$},go=s=>({_$litStatic$:s,r:fo});var uo=new Map,Ys=s=>(i,...e)=>{let t=e.length,n,r,o=[],a=[],l,p=0,h=!1;for(;p<t;){for(l=i[p];p<t&&(r=e[p],(n=Qa(r))!==void 0);)l+=n+i[++p],h=!0;p!==t&&a.push(r),o.push(l),p++}if(p===t&&o.push(i[t]),h){let u=o.join("$$lit$$");(i=uo.get(u))===void 0&&(o.raw=o,uo.set(u,i=o)),e=a}return s(i,...e)},vo=Ys(c),Ql=Ys(K),Vl=Ys(qn);var yo=c`<span class="brand"><i></i><span>Hypercolor</span></span>`,bo=y`
  .brand { display: inline-flex; align-items: center; gap: 10px; font-size: 17px; font-weight: 650; letter-spacing: -0.02em; }
  .brand i {
    width: 24px; height: 24px; flex: none; border-radius: 50%;
    background: conic-gradient(#ff4fa3, #ffb340, #3ee6a0, #22d3ee, #8b6cff, #ff4fa3);
    mask: radial-gradient(circle, transparent 5.5px, #000 6.5px);
  }
`;function $o(){let[,s="",...i]=location.hash.split("/");return{view:s,rest:i.join("/")}}function R(s){location.hash=`/${s}`}var O=[_,y`
    .page { max-width: 1180px; }
    header.row { min-height: 38px; }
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
  `];function us(s,i){let e=s.currentTarget,t=Object.assign(document.createElement("textarea"),{value:i,readOnly:!0});t.style.cssText="position: fixed; top: 0; opacity: 0",e.after(t),t.select();let n=document.execCommand("copy");t.remove(),e.focus(),H(e,n?"Copied":new Error("The browser did not allow copying."))}var Qs=s=>s??m;var Ue=class extends _e{constructor(){super(...arguments);this.type="text";this.placeholder="";this.eager=!1}render(){let e=t=>this.enter(Z(t));return c`
      ${this.renderLabel()}
      <input id="input" type=${this.type} step="any" min=${Qs(this.min)} max=${Qs(this.max)}
        autocomplete="off" aria-label=${this.label||this.placeholder} placeholder=${this.placeholder}
        .value=${this.shown??""} ?disabled=${this.disabled}
        @input=${this.eager?e:void 0} @change=${this.eager?void 0:e} />
      ${this.renderHint()}`}};d([b()],Ue.prototype,"type",2),d([b()],Ue.prototype,"placeholder",2),d([b({type:Boolean})],Ue.prototype,"eager",2),d([b({type:Number})],Ue.prototype,"min",2),d([b({type:Number})],Ue.prototype,"max",2),Ue=d([g("hc-text")],Ue);function xo(s,...i){let e=i.filter(Boolean).join("&");return e?`${s}?${e}`:s}function bi({base:s,query:i,isFull:e},t=""){return xo(`${s}/mcp${e?"/full":""}`,i,t)}function $i({token:s}){return{Authorization:`Bearer ${s}`}}function xi(s,i="mcpServers"){return JSON.stringify({[i]:{hypercolor:s}},null,2)}var Vs=[{name:"Claude Desktop",file:"claude_desktop_config.json",note:"It needs the hypercolor command on the same computer. Give the command's full path if it is not found.",snippet:({base:s,query:i,isFull:e,token:t})=>xi({command:"hypercolor",args:["mcp",...e?["--full"]:[],"--url",xo(s,i)],env:{HYPERCOLOR_TOKEN:t}})},{name:"Claude Code",file:".mcp.json",snippet:s=>xi({type:"http",url:bi(s),headers:$i(s)})},{name:"Cursor",file:"~/.cursor/mcp.json",snippet:s=>xi({url:bi(s),headers:$i(s)})},{name:"VS Code",file:".vscode/mcp.json",snippet:s=>xi({type:"http",url:bi(s),headers:$i(s)},"servers")},{name:"Gemini CLI",file:"~/.gemini/settings.json",snippet:s=>xi({httpUrl:bi(s,"schemas=compat"),headers:$i(s)})},{name:"Codex",file:"~/.codex/config.toml",snippet:s=>["[mcp_servers.hypercolor]",`url = ${JSON.stringify(bi(s))}`,`http_headers = { Authorization = ${JSON.stringify($i(s).Authorization)} }`].join(`
`)}];var Va="YOUR_TOKEN",ec="\u2022".repeat(16),tc=["Put slow snow on the roof and embers on the tree.","Slower, and less blue.","Save that as Winter evening.","Why is the porch strip dark?"],Je=class extends x{constructor(){super(...arguments);this.client=Vs[0];this.isFull=!0;this.showsToken=!1;this.pastedToken=""}render(){let{connection:e}=this.engine,t=this.engine.cached("mcp query",async()=>await e.mcpQuery?.()??"","start").value;if(t===void 0)return m;let n=e.standalone?".":"/api/hypercolor",r=new URL(n,location.href).href.replace(/\/$/,""),o=e.token??this.pastedToken,a=l=>this.client.snippet({base:r,query:t,isFull:this.isFull,token:o?l:Va});return c`
      <div class="page">
        <header class="row"><h1>Agents</h1></header>
        <p class="muted">Let an AI agent run the lights over MCP. It connects from your own computer, so nothing is opened to the internet.</p>
        <nav class="row wrap" aria-label="Clients">
          ${Vs.map(l=>c`<button class="chip" aria-pressed=${l===this.client} @click=${()=>this.client=l}>${l.name}</button>`)}
        </nav>
        <section class="card stack">
          ${e.standalone?m:this.renderTokenField()}
          <p>Paste this into <code>${this.client.file}</code>. ${this.client.note}</p>
          <pre tabindex="0">${a(this.showsToken?o:ec)}</pre>
          <div class="row wrap">
            <button class="primary" @click=${l=>us(l,a(o))}>${w(Zi)}${o?"Copy with token":"Copy"}</button>
            <button ?hidden=${!o} @click=${()=>this.showsToken=!this.showsToken}>
              ${w(this.showsToken?Yi:Qi)}${this.showsToken?"Hide token":"Show token"}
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
          <div class="row wrap">${tc.map(l=>c`<q class="notice muted">${l}</q>`)}</div>
        </section>
      </div>`}renderTokenField(){return c`
      <p>Create a long-lived access token under <a href="/profile/security" target="_blank">Profile, Security</a>. The agent gets that user's role.</p>
      <hc-text type="password" eager placeholder="Paste the token to fill it in" .value=${this.pastedToken} .set=${e=>this.pastedToken=e.trim()}></hc-text>`}};Je.styles=[O,y`.page > * { max-width: 860px; } pre { padding: 16px; color: #dcdcf0; background: var(--hc-night); border-radius: var(--hc-radius-small); }`],d([v()],Je.prototype,"client",2),d([v()],Je.prototype,"isFull",2),d([v()],Je.prototype,"showsToken",2),d([v()],Je.prototype,"pastedToken",2),Je=d([g("hc-agents-view")],Je);var ic=35,sc=500,wo=24,nc={bass:"Bass",mid:"Middle",treble:"Treble"},Jt=class extends x{constructor(){super(...arguments);this.isPolling=!1}get hasSource(){return this.lights.output.audio.kind!=="none"}updated(){!this.isPolling&&this.hasSource&&this.poll()}async poll(){for(this.isPolling=!0;this.isConnected&&this.hasSource;)this.reading=await this.engine.call("get_audio_meter").catch(()=>{}),await at(this.reading?.problem===null?ic:sc),await new Promise(requestAnimationFrame);this.reading=void 0,this.isPolling=!1}get message(){let{problem:e,levels:t}=this.reading??{};return this.hasSource?e?.endsWith("ask again")||!t?"Opening the source\u2026":e?e==="no signal"?"No signal":`No signal. ${L(e)}.`:t.overall?"":"Silence. Play something.":"Nothing is listening. Choose a source below."}render(){let{bands:e=Array(wo).fill(0),levels:t={},beat:n,beat_count:r}=this.reading??{},o=n?.bpm_estimate;return c`
      <div class="spectrum" role="img" aria-label="Spectrum">
        ${e.map((a,l)=>c`<i style="--level: ${a}; --hue: ${350-l*170/wo}"></i>`)}
      </div>
      <p class="message" role="status">${this.message}</p>
      <div class="row readings">
        ${se(r,c`<span class="beat ${r?"hit":""}"></span>`)}
        <p class="tempo"><b>${o?Math.round(o):"\u2013"}</b> BPM</p>
        ${Object.entries(nc).map(([a,l])=>c`<div class="level grow small" role="meter" aria-label=${l} aria-valuemax="1" aria-valuenow=${t[a]??0}>
            ${l}<span><i style="scale: ${t[a]??0} 1"></i></span>
          </div>`)}
      </div>`}};Jt.styles=[_,y`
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
    `],d([v()],Jt.prototype,"reading",2),Jt=d([g("hc-audio-meter")],Jt);function J(s,i="accent"){return c`<span class="emblem ${i}">${w(s)}</span>`}function A(s,i){return c`<span class="grow"><span class="name truncate">${s}</span>${i?c`<span class="detail">${i}</span>`:m}</span>`}function Ne(s,i,e,t){return c`<div class="empty">${w(s)}<h2>${i}</h2><p>${e}</p>${t}</div>`}function be(s,i,e){return c`<input type="search" aria-label=${s} placeholder=${s} .value=${i} @input=${t=>e(Z(t))} />`}function U(s,i="warning"){return s?c`<p class="notice ${i}" role=${i==="error"?"alert":"status"}>${L(s)}</p>`:m}function B(s){return Array.isArray(s)?s.map(i=>({value:i,label:ae(i)})):Object.entries(s).map(([i,e])=>({value:i,label:e}))}function fs(s,i,e){let t=(n,r,o,a)=>c`<button class="icon narrow" title=${r} aria-label=${r} ?disabled=${a} @click=${()=>e(o)}>${w(n)}</button>`;return[t(cr,"Move up",-1,s===0),t(or,"Move down",1,s===i-1)]}function G(s,i,e){return c`<hc-text label=${s} type="number" .value=${`${Number(i.toPrecision(10))}`} .set=${t=>t&&e(Number(t))}></hc-text>`}function gs(s){return i=>{i.key==="Enter"&&i.composedPath()[0]instanceof HTMLInputElement&&s()}}var wi=class extends x{async limitFlashes(i){(i||await C(this,{heading:"Turn the flash limit off?",text:"Fast flashes can cause seizures in people with photosensitive epilepsy.",action:"Turn off",danger:!0}))&&await this.act("set_flash_limit",{enabled:i})}render(){let i=this.ask("get_input_settings");if(!i)return m;let e=(t,n,r,o)=>{let a=i.settings[t]??{},l=p=>h=>this.act(t,{...a,[p]:h===""?void 0:h});return c`
        <div class="stack">
          <hc-switch label=${n} hint=${r} .value=${a.enabled} .set=${l("enabled")}></hc-switch>
          ${a.enabled?[U(i.problems[t]),o(a,l)]:m}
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
            ${e("set_input_capture","Keyboard and mouse","Presses on the engine's machine set off interactive effects.",rc)}
            ${e("set_ddp_receiver","DDP receiver","Lets another program paint these lights through the DDP Input effect. Its port has no password.",oc)}
          </div>
        </section>
      </div>`}renderScreen(i,e){let t=this.ask("list_monitors",{},1e4)?.monitors??[];return c`
      <hc-select label="Monitor" .value=${i.monitor??""} .set=${e("monitor")} placeholder=${`${i.monitor} (unplugged)`}
        .options=${[{value:"",label:"The primary one"},...t.map(({name:n})=>n)]}></hc-select>
      <div class="pair">
        ${G("Captures a second",Number(i.fps),e("fps"))}
        ${G("Smoothing (seconds)",Number(i.smoothing_s),e("smoothing_s"))}
      </div>
      <hc-switch label="Leave out black bars" .value=${i.remove_bars} .set=${e("remove_bars")}></hc-switch>`}};wi.styles=O,wi=d([g("hc-other-inputs")],wi);function rc(s,i){return c`
    <div class="pair">
      <hc-switch label="Keys" .value=${s.keyboard} .set=${i("keyboard")}></hc-switch>
      <hc-switch label="Clicks" .value=${s.mouse} .set=${i("mouse")}></hc-switch>
    </div>`}function oc(s,i){return c`
    <div class="pair" style="grid-template-columns: 1fr 1fr">
      <hc-text label="Listen on" .value=${s.host} .set=${e=>e&&i("host")(e)}></hc-text>
      ${G("UDP port",Number(s.port),i("port"))}
      <hc-text label="Only from" placeholder="Any address" .value=${s.sender??""} .set=${i("sender")}></hc-text>
      ${G("Dark after (seconds)",Number(s.timeout_s),i("timeout_s"))}
    </div>`}var xt=class extends _e{constructor(){super(...arguments);this.options=[];this.placeholder="Choose\u2026"}render(){let e=this.options.map(n=>typeof n=="string"?{value:n,label:n}:n),t=e.some(({value:n})=>n===this.shown);return c`
      ${this.renderLabel()}
      <div class="box">
        <select id="input" aria-label=${this.label||this.title} ?disabled=${this.disabled}
          @change=${n=>this.enter(Z(n))}>
          ${t?m:c`<option disabled .selected=${Ee(!0)}>${this.placeholder}</option>`}
          ${e.map(({value:n,label:r})=>c`<option value=${n} .selected=${Ee(n===this.shown)}>${r}</option>`)}
        </select>
        ${w(Lt)}
      </div>
      ${this.renderHint()}`}};xt.styles=[_e.styles,y`
      .box { position: relative; }
      .box select { appearance: none; padding-right: 34px; text-overflow: ellipsis; cursor: pointer; }
      svg { position: absolute; top: calc(50% - 10px); right: 9px; color: var(--hc-muted); pointer-events: none; }
    `],d([b({attribute:!1})],xt.prototype,"options",2),d([b()],xt.prototype,"placeholder",2),xt=d([g("hc-select")],xt);var ac=/password|token|secret|key$/,Ke=class extends Ce{constructor(){super(...arguments);this.schema={};this.value={};this.disabled=!1}change(e,t){let n=Object.entries({...this.value,[e]:t});return this.value=Object.fromEntries(n.filter(([,r])=>r!==void 0)),this.set?.(this.value,e)}render(){return Object.entries(this.schema.properties??{}).map(([e,t])=>this.renderField(e,t))}renderField(e,t){let n=this.value[e],r=ae(e),o=t.description??"",a=h=>this.change(e,h);if(t.properties)return c`<h3>${r}</h3>
        <hc-schema-form .schema=${t} .value=${n??{}} .set=${a} ?disabled=${this.disabled}></hc-schema-form>`;if(t.type==="boolean")return c`<hc-switch label=${r} hint=${o} .value=${n??t.default} .set=${a} ?disabled=${this.disabled}></hc-switch>`;if(t.enum){let h=t.enum.map(u=>({value:`${u}`,label:ae(`${u}`)}));return c`<hc-select label=${r} hint=${o} .options=${h} .value=${en(n??t.default)}
        .set=${u=>a(t.enum?.find($=>`${$}`===u))} ?disabled=${this.disabled}></hc-select>`}let l=!this.schema.required?.includes(e),p=ko(t)?"number":ac.test(e)?"password":"text";return c`<hc-text label=${r} hint=${o} type=${p} .min=${t.minimum} .max=${t.maximum}
      placeholder=${en(t.default)||(l?"Optional":"")} .value=${en(n)}
      .set=${h=>a(So(h,t))} ?disabled=${this.disabled}></hc-text>`}};Ke.styles=[_,y`
      :host { display: flex; flex-direction: column; gap: 14px; }
      hc-schema-form { padding-left: 14px; border-left: 2px solid var(--hc-line); }
    `],d([b({attribute:!1})],Ke.prototype,"schema",2),d([b({attribute:!1})],Ke.prototype,"value",2),d([b({attribute:!1})],Ke.prototype,"set",2),d([b({type:Boolean})],Ke.prototype,"disabled",2),Ke=d([g("hc-schema-form")],Ke);function ko(s){return s.type==="number"||s.type==="integer"}function en(s){return s==null?"":typeof s!="object"?String(s):Array.isArray(s)&&s.every(e=>typeof e!="object")?s.join(", "):JSON.stringify(s)}function So(s,i){let e=s.trim();if(e){if(i.type==="string")return e;if(ko(i))return Number.isNaN(Number(e))?e:Number(e);if(i.type==="array"&&!e.startsWith("["))return e.split(",").map(t=>So(t,i.items??{}));try{return JSON.parse(e)}catch{return e}}}var ki=s=>({type:"string",description:s}),Eo={...ki("What the player is called there"),default:"Hypercolor"},_o={title:"Nothing",about:"Audio effects show a calm look",icon:io,kinds:["none"]},cc=[{title:"Music Assistant",about:"Join a speaker group, in step with it",icon:Lr,kinds:["sendspin"],form:{properties:{name:Eo,host:ki("Only if Music Assistant cannot find the player"),port:{type:"integer",default:8927}}}},{title:"Snapcast",about:"Join a speaker group as a client",icon:qr,kinds:["snapcast"],form:{required:["host"],properties:{host:ki("The Snapcast server"),port:{type:"integer",default:1704},name:Eo}}},{title:"Microphone or sound card",about:"An input, or what the engine's machine plays",icon:Rr,kinds:["pulse","device"]},{title:"Stream",about:"Internet radio, or a camera's sound",icon:jr,kinds:["url"],form:{required:["url"],properties:{url:ki("An HTTP, RTSP or RTMP address")}}},{title:"File",about:"Played over and over",icon:$r,kinds:["file"],form:{required:["path"],properties:{path:ki("On the engine's machine")}}},_o],He=class extends x{constructor(){super(...arguments);this.answers={};this.problem="";this.isTrying=!1}open(e){this.asking=e,this.answers={},this.problem=""}async choose(e){this.isTrying=!0,await this.engine.call("set_audio_source",e).then(()=>this.open(),t=>this.problem=t.message),this.isTrying=!1}render(){let{kind:e,name:t}=this.lights.output.audio,n=r=>{let o=r.kinds.includes(e),a=()=>r===_o?this.act("set_audio_source",{kind:"none"}):this.open(r);return c`
        <button class="entry quiet plain" aria-pressed=${o} ?disabled=${!this.engine.can("admin")} @click=${a}>
          ${J(r.icon,o?"accent":"muted")}${A(r.title,o&&t!==r.title&&t||r.about)}
          ${o?c`<span class="accent">${w(ct)}</span>`:m}
        </button>`};return c`
      <section class="card stack"><h2>Source</h2><div class="sources">${cc.map(n)}</div></section>
      ${this.asking?this.renderDialog(this.asking):m}`}renderDialog({title:e,kinds:[t],form:n}){let r=()=>this.choose({kind:t,...this.answers});return c`
      <hc-dialog heading=${e} @close=${()=>this.open()}>
        <div class="stack" @keyup=${gs(r)}>
          ${t==="sendspin"?c`<p class="muted">The engine appears in Music Assistant as a player. Add it to the group of your speakers.</p>`:m}
          ${n?c`<hc-schema-form .schema=${n} .value=${this.answers} .set=${o=>this.answers=o}></hc-schema-form>`:this.renderInputs()}
          ${U(this.problem,"error")}
        </div>
        <button slot="actions" @click=${()=>this.open()}>Cancel</button>
        <button slot="actions" class="primary" ?hidden=${!n} ?disabled=${this.isTrying} @click=${r}>${this.isTrying?"Trying\u2026":"Listen"}</button>
      </hc-dialog>`}renderInputs(){let e=this.ask("list_audio_inputs",{},5e3);return e?e.inputs.length?e.inputs.map(({kind:t,name:n,label:r})=>c`<button class="entry" ?disabled=${this.isTrying} @click=${()=>this.choose({kind:t,name:n})}>${A(r,t==="pulse"?"PulseAudio or PipeWire":"Sound card")}</button>`):[c`<p>The engine's machine has no audio input.</p>`,Object.values(e.problems).map(t=>U(t,"muted"))]:c`<p class="muted">Looking for inputs…</p>`}};He.styles=[O,y`.sources { display: grid; grid-template-columns: minmax(0, 1fr); margin: 0 -10px -8px; }`],d([v()],He.prototype,"asking",2),d([v()],He.prototype,"answers",2),d([v()],He.prototype,"problem",2),d([v()],He.prototype,"isTrying",2),He=d([g("hc-audio-source")],He);var lc=5e3,Si=class extends x{render(){let{delay_s:i}=this.lights.output.audio;return c`
      <div class="page">
        <header class="row"><h1>Audio</h1></header>
        <hc-audio-meter></hc-audio-meter>
        <section class="card">
          <hc-slider label="Delay" hint="If your speakers are late, drag until the lights land on the beat."
            min="0" max=${lc} step="10" unit=" ms" .value=${Math.round(i*1e3)}
            .set=${e=>this.act("set_audio_delay",{delay_s:e/1e3})}></hc-slider>
        </section>
        <div class="columns">
          <hc-audio-source></hc-audio-source>
          ${this.engine.can("admin")?c`<hc-other-inputs></hc-other-inputs>`:m}
        </div>
      </div>`}};Si.styles=O,Si=d([g("hc-audio-view")],Si);var Oo=(s,i,e)=>{let t=new Map;for(let n=i;n<=e;n++)t.set(s[n],n);return t},pe=ke(class extends rt{constructor(s){if(super(s),s.type!==Mt.CHILD)throw Error("repeat() can only be used in text expressions")}dt(s,i,e){let t;e===void 0?e=i:i!==void 0&&(t=i);let n=[],r=[],o=0;for(let a of s)n[o]=t?t(a,o):o,r[o]=e(a,o),o++;return{values:r,keys:n}}render(s,i,e){return this.dt(s,i,e).values}update(s,[i,e,t]){let n=Yn(s),{values:r,keys:o}=this.dt(i,e,t);if(!Array.isArray(n))return this.ut=o,r;let a=this.ut??=[],l=[],p,h,u=0,$=n.length-1,k=0,S=r.length-1;for(;u<=$&&k<=S;)if(n[u]===null)u++;else if(n[$]===null)$--;else if(a[u]===o[k])l[k]=ot(n[u],r[k]),u++,k++;else if(a[$]===o[S])l[S]=ot(n[$],r[S]),$--,S--;else if(a[u]===o[S])l[S]=ot(n[u],r[S]),Rt(s,l[S+1],n[u]),u++,S--;else if(a[$]===o[k])l[k]=ot(n[$],r[k]),Rt(s,n[u],n[$]),$--,k++;else if(p===void 0&&(p=Oo(o,k,S),h=Oo(a,u,$)),p.has(a[u]))if(p.has(a[$])){let M=h.get(o[k]),ie=M!==void 0?n[M]:null;if(ie===null){let W=Rt(s,n[u]);ot(W,r[k]),l[k]=W}else l[k]=ot(ie,r[k]),Rt(s,n[u],ie),n[M]=null;k++}else Hi(n[$]),$--;else Hi(n[u]),u++;for(;k<=S;){let M=Rt(s,l[S+1]);ot(M,r[k]),l[k++]=M}for(;u<=$;){let M=n[u++];M!==null&&Hi(M)}return this.ut=o,Zn(s,l),Pe}});var tn={network:{title:"On the network",icon:$t},bridge:{title:"Through Home Assistant",icon:Or},serial:{title:"On a serial port",icon:Ws},usb:{title:"On USB",icon:Ws},virtual:{title:"Without hardware",icon:wr}};function sn(s){return s.query("list_drivers",{},"start").value?.drivers??[]}function qe(s,i){return sn(s).find(e=>e.id===i)}function Ei(s,i){return tn[qe(s,i)?.transport??""]?.icon??$t}function nn(s){return String(s.host??s.path??s.entity_id??s.usb_id??"")}var rn=60,Ge=class extends Ce{constructor(){super(...arguments);this.instructions="";this.leftS=rn}firstUpdated(){this.pair()}async pair(){let e=Date.now()+rn*1e3,t=()=>{this.leftS=Math.max(Math.ceil((e-Date.now())/1e3),0)},n=setInterval(t,250);for(t();this.isConnected&&this.leftS;await at(1e3))try{await this.attempt();break}catch(r){if(r.details.kind==="pairing")continue;this.failed(r);break}clearInterval(n)}render(){return c`
      <div class="empty">
        <div class="ring" role="timer" style="--left: ${this.leftS/rn}turn">${this.leftS}</div>
        <h2>${this.instructions}</h2>
        ${this.leftS?c`<p>Pairing finishes by itself.</p>`:c`<p>The time is up.</p><button class="primary" @click=${this.pair}>Try again</button>`}
      </div>`}};Ge.styles=[_,y`
      .empty { padding: 16px 0; }
      .ring {
        display: grid; place-items: center; width: 96px; height: 96px; border-radius: 50%;
        font-size: 28px; font-weight: 600; font-variant-numeric: tabular-nums; color: var(--hc-text);
        background: radial-gradient(closest-side, var(--hc-card) 85%, transparent 87%),
          conic-gradient(var(--hc-accent) var(--left), var(--hc-fill-strong) 0);
      }
    `],d([b()],Ge.prototype,"instructions",2),d([b({attribute:!1})],Ge.prototype,"attempt",2),d([b({attribute:!1})],Ge.prototype,"failed",2),d([v()],Ge.prototype,"leftS",2),Ge=d([g("hc-pairing")],Ge);var Ao="wled",he=class extends x{constructor(){super(...arguments);this.search="";this.name="";this.config={};this.choices={};this.acceptsRisk=!1;this.step="form";this.problem="";this.close=()=>this.dispatchEvent(new Event("close"));this.add=async()=>{let{device:e}=await this.engine.call("add_device",{driver:this.driverId,config:this.config,name:this.name.trim()||void 0,accept_risk:this.acceptsRisk});H(this,`Added ${e.name}`),this.close()};this.look=async()=>{let e=qe(this.engine,this.driverId)?.config.properties,{host:t=e?.host?.default,port:n}=this.config,{found:r,problems:o}=await this.engine.call("discover_devices",{driver:this.driverId,host:t,port:n});if(r.length)this.close();else throw new Error(Object.values(o).join(" ")||"Nothing new answers there.")};this.failed=({message:e,details:t})=>{this.step="form",this.problem=e,t?.kind==="choice"&&(this.choices={[String(t.setting)]:{enum:t.choices}},this.problem="")}}connectedCallback(){super.connectedCallback(),this.choose(this.found?.driver)}choose(e){this.driverId=e,this.config=this.found?.config??{},this.choices={},this.acceptsRisk=!1,this.problem=this.search=""}run(e){this.step="waiting",e().catch(this.failed)}submit(e){e.pairing?this.step="pairing":this.run(this.add)}render(){let e=qe(this.engine,this.driverId),t=`Add ${this.found?.name??e?.label??"a device"}`,n=e?this.step==="pairing"?c`<hc-pairing instructions=${e.pairing??""} .attempt=${this.add} .failed=${this.failed}></hc-pairing>`:this.renderForm(e):this.renderDrivers();return c`<hc-dialog heading=${t} ?wide=${!e} @close=${this.close}>${n}</hc-dialog>`}renderDrivers(){let e=sn(this.engine).filter(n=>Y(this.search,n.label,n.description)).sort((n,r)=>+(r.id===Ao)-+(n.id===Ao)),t=Object.entries(tn).map(([n,{title:r}])=>{let o=e.filter(l=>l.transport===n),a=o.map(l=>c`<button class="entry" @click=${()=>this.choose(l.id)}>${A(l.label,l.description)}</button>`);return o.length?c`<h3>${r}</h3><div class="grid">${a}</div>`:m});return c`
      <div class="stack drivers">
        ${be("Search by brand or protocol",this.search,n=>this.search=n)}
        ${e.length?t:c`<p class="empty">No driver matches.</p>`}
      </div>`}renderForm(e){let{properties:t={},required:n=[]}=e.config,r=([u])=>u in this.choices||(this.found?this.found.needs:[...n,"host"]).includes(u),o=Object.entries({...t,...this.choices}),a=u=>c`
      <hc-schema-form .schema=${{required:n,properties:Object.fromEntries(u)}} .value=${this.config}
        .set=${$=>this.config=$}></hc-schema-form>`,l=o.filter(u=>!r(u)),p=this.step==="waiting",h=!p&&(this.acceptsRisk||!e.risk);return c`
      <div class="stack" @keyup=${gs(()=>h&&this.submit(e))}>
        <p class="muted">${e.description}</p>
        ${Object.keys(this.choices).map(u=>U(`It has more than one ${u}. Choose which to use.`,"accent"))}
        ${"entity_id"in t&&this.engine.connection.entities?this.renderBulbs():a(o.filter(r))}
        <hc-text label="Name" eager placeholder=${this.found?.name??"Optional"} .value=${this.name} .set=${u=>this.name=u}></hc-text>
        ${l.length?c`<details><summary>More settings</summary><div class="stack">${a(l)}</div></details>`:m}
        ${U(e.risk)}
        ${e.risk?c`<hc-switch label="I accept this risk" .value=${this.acceptsRisk} .set=${u=>this.acceptsRisk=u}></hc-switch>`:m}
        ${U(this.problem,"error")}
      </div>
      <button slot="actions" class="quiet" ?hidden=${!!this.found} @click=${()=>this.choose()}>Back</button>
      <button slot="actions" ?hidden=${!!this.found||!e.lists_at_host} ?disabled=${p} @click=${()=>this.run(this.look)}>Search this address</button>
      <button slot="actions" class="primary" ?disabled=${!h}
        @click=${()=>this.submit(e)}>${e.pairing?"Pair":"Add"}</button>`}renderBulbs(){let e=Object.values(this.lights.devices).map(({config:o})=>o.entity_id),t=Object.entries(hs(this.engine)).filter(([o])=>o.startsWith("light.")&&!e.includes(o)),n=Object.fromEntries(t),r=o=>{this.config={entity_id:o},this.name=n[o]??""};return c`<hc-select label="Light" .options=${B(n)} .value=${this.config.entity_id} .set=${r}></hc-select>`}};he.styles=[O,y`
      :host { display: contents; }
      .drivers { height: 72dvh; }
      .grid { --column: 260px; gap: 8px; }
      button.entry { align-items: flex-start; padding: 10px 14px; }
    `],d([b({attribute:!1})],he.prototype,"found",2),d([v()],he.prototype,"search",2),d([v()],he.prototype,"driverId",2),d([v()],he.prototype,"name",2),d([v()],he.prototype,"config",2),d([v()],he.prototype,"choices",2),d([v()],he.prototype,"acceptsRisk",2),d([v()],he.prototype,"step",2),d([v()],he.prototype,"problem",2),he=d([g("hc-add-device")],he);var on=5e3;function Po(...s){let i={};for(let e of s.flatMap(t=>t?.devices??[]))i[e.id]={...i[e.id],...e};return i}function vs({health:s,light:i,remedy:e},t={}){let r=[...new Set([s.problem,s.advice,...t.warnings??[]])].filter(o=>o!==null).map(o=>`${L(o)}.`);switch(s.state){case"released":return{tone:"muted",summary:t.holder?`Released to ${t.holder}`:"Released",notes:["Hypercolor sends it nothing until you take it back."]};case"connecting":return{tone:"muted",summary:"Connecting\u2026",notes:r};case"contested":return{tone:"warning",summary:"Showing something else",notes:r};case"unreachable":{let o=t.last_seen_s,a=typeof o=="number"?`, last seen ${Nt(o)} ago`:"";return{tone:"error",summary:e==="pair"?"Needs pairing":`Not reachable${a}`,notes:r}}default:return r.length?{tone:"warning",summary:"Connected, with a warning",notes:r}:i.on?{tone:"success",summary:"Connected",notes:r}:{tone:"muted",summary:"Off",notes:r}}}function an(s){return s?[...s].flatMap(i=>an(s.replace(i,"")).map(e=>i+e)):[""]}function Co(s,i){let e=s.settings,t=r=>o=>i({[r]:o}),n=["Red","Green","Blue"].map((r,o)=>c`
      <hc-slider label=${r} style="--hc-accent: ${["#ef4444","#22c55e","#3b82f6"][o]}" .value=${e.white_balance[o]}
        .set=${a=>i({white_balance:e.white_balance.with(o,a)})}></hc-slider>`);return c`
    <section class="card stack">
      <h2>Colour</h2>
      <hc-slider label="Trim" hint="Dims a device that outshines the others." min="1" max="100" step="1" unit="%" .value=${e.trim} .set=${t("trim")}></hc-slider>
      <hc-slider label="Gamma" hint="Raise it if colours look washed out." min="1" max="3" step="0.05" .value=${e.gamma} .set=${t("gamma")}></hc-slider>
      <h3>White balance</h3>
      ${n}
    </section>
    <section class="card stack">
      <h2>Wiring and power</h2>
      <hc-switch label="Reversed" hint="Its LEDs run the other way." .value=${e.reversed} .set=${t("reversed")}></hc-switch>
      <hc-select label="Channel order" hint="Change it if red shows as green or blue." .value=${e.channel_order}
        .options=${[...an("RGB"),...s.rgbw?an("RGBW"):[]]} .set=${t("channel_order")}></hc-select>
      <div class="pair">
        <hc-text label="Power cap (A)" type="number" placeholder="None" .value=${`${e.max_amps||""}`} .set=${r=>i({max_amps:Number(r)})}></hc-text>
        <hc-text label="One white LED (mA)" type="number" .value=${`${e.led_milliamps}`} .set=${r=>i({led_milliamps:Number(r)})}></hc-text>
      </div>
      <hc-slider label="Most frames a second" min="1" max="60" step="1" .value=${e.max_fps} .set=${t("max_fps")}></hc-slider>
    </section>`}var We=class extends x{constructor(){super(...arguments);this.deviceId="";this.isPairing=!1;this.pair=async()=>{await this.engine.call("pair_device",{device:this.deviceId}),this.endPairing()};this.endPairing=e=>{this.isPairing=!1,e&&H(this,e)}}send(e,t){return this.act(e,{device:this.deviceId,...t})}async rename({name:e}){let n=await q(this,{heading:"Rename device",action:"Rename",field:{label:"Name",value:e}});n&&await this.send("update_device",{name:n})}async forget({name:e}){let t=`Remove ${e}?`;await C(this,{heading:t,text:"Its place, its settings and its part in every scene are forgotten.",action:"Remove",danger:!0})&&await this.send("remove_device")&&R("devices")}async reconnect({config:e}){let t=Object.fromEntries(Object.keys(e).map(r=>[r,null])),n={device:this.deviceId,config:{...t,...this.draft}};try{await this.engine.call("update_device",n)}catch(r){let{risk:o}=r.details;if(!o)return H(this,r);let a={heading:"Accept this risk?",text:`${o}`,action:"Accept",danger:!0};if(!await C(this,a)||!await this.send("update_device",{...n,accept_risk:!0}))return}this.draft=void 0}render(){let e=this.lights.devices[this.deviceId];if(!e)return m;let t=qe(this.engine,e.driver);return c`
      <div class="page">
        <header class="row">
          ${E(Dt,"All devices",()=>R("devices"))}
          <h1 class="truncate">${e.name}</h1>
          ${E(Te,"Rename",()=>this.rename(e))}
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
          ${e.display?m:c`<div class="stack">${Co(e,n=>this.send("update_device",{settings:n}))}</div>`}
        </div>
      </div>
      ${this.isPairing?c`<hc-dialog heading="Pair ${e.name}" @close=${()=>this.endPairing()}>
              <hc-pairing instructions=${t?.pairing??""} .attempt=${this.pair} .failed=${this.endPairing}></hc-pairing>
            </hc-dialog>`:m}`}renderHealth(e){let{tone:t,summary:n,notes:r}=vs(e,this.facts),{released:o,remedy:a,light:l,led_count:p,firmware:h}=e,u=ce(e.family,p&&z(p,"LED"),h&&`firmware ${h}`);return c`
      <section class="card stack">
        <div class="item">
          ${J(Ei(this.engine,e.driver),t)}${A(n,u)}
          <hc-switch title="On" .value=${l.on} ?disabled=${o} .set=${$=>this.send("set_light",{on:$})}></hc-switch>
        </div>
        ${r.length?c`<p class="notice ${t}">${r.join(" ")}</p>`:m}
        <hc-slider label="Brightness" min="0" max="100" step="1" unit="%" .value=${l.brightness} ?disabled=${o}
          .set=${$=>this.send("set_light",{brightness:$})}></hc-slider>
        <div class="row wrap">
          <button class="primary" ?hidden=${a!=="pair"} @click=${()=>this.isPairing=!0}>Pair again</button>
          <button class="primary" ?hidden=${a!=="replace"} @click=${()=>this.send("update_device",{replaced:!0})}>Accept the new hardware</button>
          <button ?disabled=${!e.available} @click=${()=>this.send("identify_device")}>${w(zt)}Identify</button>
          <button class=${o?"primary":""} title="A released device is left to its own firmware or another program"
            @click=${()=>this.send("update_device",{released:!o})}>${o?"Take back":"Release"}</button>
        </div>
      </section>`}};We.styles=O,d([b()],We.prototype,"deviceId",2),d([b({attribute:!1})],We.prototype,"facts",2),d([v()],We.prototype,"draft",2),d([v()],We.prototype,"isPairing",2),We=d([g("hc-device-page")],We);function dc({status:s}){return s.tone==="error"||s.tone==="warning"}var Oe=class extends x{constructor(){super(...arguments);this.path="";this.search="";this.showsOnlyTrouble=!1;this.scanProblems=[]}async scan(){this.busyWith="scan";let e=await this.act("discover_devices");this.busyWith=void 0,this.scanProblems=Object.entries(e?.problems??{}).map(([t,n])=>`${qe(this.engine,t)?.label??t}: ${n}`),e&&!e.found.length&&H(this,"Nothing new was found")}needsAnswers(e){let t=qe(this.engine,e.driver);return!!(e.needs.length||!t||t.pairing||t.risk)}async adopt(...e){this.busyWith="adopt";for(let t of e)this.needsAnswers(t)?this.adopting=t:await this.act("add_device",{driver:t.driver,config:t.config});this.busyWith=void 0}closeDialog(){this.adopting=void 0,R("devices")}render(){let e=Object.entries(this.lights.devices),t=e.some(([,a])=>a.released),n=Po(this.ask("get_devices",{},on),t?this.ask("list_holders",{},on):void 0);if(this.path in this.lights.devices){let a=c`<hc-device-page deviceId=${this.path} .facts=${n[this.path]}></hc-device-page>`;return se(this.path,a)}let r=e.map(([a,l])=>({...l,id:a,status:vs(l,n[a])})),o=this.busyWith==="scan";return c`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Devices</h1>
          <button ?disabled=${o} @click=${this.scan}>${w(Xr)}${o?"Scanning\u2026":"Scan"}</button>
          <button class="primary" aria-label="Add a device" @click=${()=>R("devices/add")}>${w(I)}Add</button>
        </header>
        ${this.scanProblems.map(a=>U(a))}
        ${this.renderFound()}
        ${r.length?this.renderDevices(r.sort(Se)):this.renderEmpty()}
      </div>
      ${this.adopting||this.path==="add"?c`<hc-add-device .found=${this.adopting} @close=${this.closeDialog}></hc-add-device>`:m}`}renderEmpty(){return Ne($t,"No devices yet","Scan for lights on your network and on USB, or add one by its address. Nothing changes on a device until you add it.",c`<button @click=${()=>this.act("add_demo_room")}>Try the demo room</button>`)}renderFound(){let e=Object.values(this.lights.found).sort(Se);if(!e.length)return m;let t=e.filter(r=>!this.needsAnswers(r)),n=this.busyWith==="adopt";return c`
      <section class="card stack found" aria-label="Found">
        <div class="row">
          <h2 class="grow">Found ${z(e.length,"new device")}</h2>
          <button class="primary" ?hidden=${t.length<2} ?disabled=${n} @click=${()=>this.adopt(...t)}>
            ${t.length<e.length?`Add the ${t.length} that are ready`:"Add all"}
          </button>
        </div>
        <div class="grid">
          ${e.map(r=>c`
              <div class="item">
                ${J(Ei(this.engine,r.driver))}${A(r.name,ce(r.family,nn(r.config)))}
                <button aria-label="Add ${r.name}" ?disabled=${n} @click=${()=>this.adopt(r)}>${this.needsAnswers(r)?"Set up":"Add"}</button>
              </div>`)}
        </div>
      </section>`}renderDevices(e){let t=e.filter(dc),n=(this.showsOnlyTrouble&&t.length?t:e).filter(o=>Y(this.search,o.name,o.family,nn(o.config),o.status.summary)),r=e.reduce((o,a)=>o+a.led_count,0);return c`
      <header class="row wrap">
        <p class="muted grow">${ce(z(e.length,"device"),z(r,"LED"))}</p>
        <button class="chip error" ?hidden=${!t.length} aria-pressed=${this.showsOnlyTrouble}
          @click=${()=>this.showsOnlyTrouble=!this.showsOnlyTrouble}>${t.length} with a problem</button>
        ${be("Search devices",this.search,o=>this.search=o)}
      </header>
      ${n.length?m:c`<p class="empty">No device matches.</p>`}
      <div class="grid devices">${pe(n,({id:o})=>o,o=>this.renderDevice(o))}</div>`}renderDevice({id:e,name:t,status:n,...r}){let o=ce(r.family,r.led_count&&z(r.led_count,"LED")),a=c`<span class="detail truncate">${o}</span><span class=${n.tone}>${n.summary}</span>`;return c`
      <article class="card row" aria-label=${t}>
        <button class="entry bare grow" @click=${()=>R(`devices/${e}`)}>
          ${J(Ei(this.engine,r.driver),n.tone==="success"?"accent":n.tone)}${A(t,a)}
        </button>
        <button class="icon" title="Identify" aria-label="Identify" ?hidden=${!r.available}
          @click=${()=>this.act("identify_device",{device:e})}>${w(zt)}</button>
        <hc-switch title="On" .value=${r.light.on} ?hidden=${r.released} .set=${l=>this.act("set_light",{device:e,on:l})}></hc-switch>
      </article>`}};Oe.styles=[O,y`
      .found { border-color: var(--hc-accent); }
      .found .grid { gap: 8px; }
      .found .item { padding: 8px; border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      .devices { --column: 320px; gap: 12px; }
      article.card { padding: 12px 14px; }
    `],d([b()],Oe.prototype,"path",2),d([v()],Oe.prototype,"search",2),d([v()],Oe.prototype,"showsOnlyTrouble",2),d([v()],Oe.prototype,"adopting",2),d([v()],Oe.prototype,"busyWith",2),d([v()],Oe.prototype,"scanProblems",2),Oe=d([g("hc-devices-view")],Oe);var pc=2e3,To=8,hc={render_loop:"Drawing",frame_liveness:"Frames",led_freshness:"Sending",registry:"Devices",output_queues:"Connections",display_output_encoder:"Displays",config_manager:"Storage",source_health:"Inputs",renderer_memory:"Memory",ddp_receiver:"DDP receiver"},mc=["daemon_running","registry","recent_output_sources","usb_actor_display_lane"],uc={devices:"Devices",input:"Audio"},Mo={pass:J(ct,"success"),warning:J(Vn,"warning"),fail:J(Gi,"error")};function fc(s){return s.name==="source_health"&&s.detail!=="no trouble"?{...s,status:"warning"}:s}var _i=class extends x{render(){let i=this.ask("get_report",{},pc);if(!i)return m;let e=r=>i.checks.map(fc).filter(o=>o.status===r),t=[...e("fail"),...e("warning")],n=e("pass").filter(({name:r})=>!mc.includes(r));return c`
      <div class="page">
        <header class="row">
          <h1 class="grow">Diagnostics</h1>
          <button @click=${r=>us(r,JSON.stringify(i,null,2))}>${w(Zi)}Copy report</button>
        </header>
        <section class="card list" aria-label="Problems">
          ${t.length?t.map(r=>this.renderCheck(r)):c`<div class="item">${Mo.pass}${A("All is well","Every check passes.")}</div>`}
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
      </div>`}renderFigures({fps:i,paused:e,uptime_seconds:t}){let n=Object.values(this.lights.devices).filter(({released:o})=>!o),r=[[e?"Off":Math.round(i.delivered),`Frames a second, of at most ${i.target}`],[`${n.filter(({available:o})=>o).length} of ${n.length}`,"Devices connected"],[n.reduce((o,{led_count:a})=>o+a,0).toLocaleString(),"LEDs"],[Nt(t),"Since the engine started"]];return c`<div class="pair">${r.map(([o,a])=>c`<div class="card figure"><b>${o}</b><span class="detail">${a}</span></div>`)}</div>`}renderCheck({category:i,name:e,status:t,detail:n}){let r=t!=="pass"&&uc[i],o=n.split(/; (?![^(]*\))/).map(p=>`${L(p)}.`),a=o.length-2*To,l=[...o.slice(0,2*To),a>0?"The report has the rest.":""].join(" ");return c`
      <div class="item">
        ${Mo[t]}${A(hc[e]??ae(e),l)}
        ${r?E(lr,`Open ${r}`,()=>R(r.toLowerCase())):m}
      </div>`}};_i.styles=[O,y`
      b { font-size: 24px; font-weight: 650; font-variant-numeric: tabular-nums; }
      .pair { align-items: stretch; }
      [aria-label="Problems"] .detail { font-size: 14px; }
      .passed .emblem { width: 28px; height: 28px; border-radius: 50%; }
      .version { flex: 1 0 auto; }
    `],_i=d([g("hc-diagnostics-view")],_i);function cn({values:s}){return s.flatMap((i,e)=>/^\s*(#|$)/.test(i)?[]:e)}function ln(s){let i=[...s.values,s.color],e=[...cn(s),s.values.length].map((n,r,o)=>{let a=i.slice((o[r-1]??-1)+1,n).map(l=>l.trim());return[i[n],...a.filter(Boolean)].join("  ")}),t=s.controls.map(n=>Object.fromEntries(Object.entries(n).filter(([,r])=>r!==null)));return{values:e.slice(0,-1),color:e.at(-1),palette:s.palette,controls:t}}var ys=[{name:"Drifting Clouds",description:"Lit clouds drift through a dark sky.",values:["zoom = 5 - 4 * scale","large = noise(u * zoom, v * zoom, t * 0.2)","small = noise(u * zoom * 2.5 + t * 0.3, v * zoom * 2.5)","cloud = 0.75 * large + 0.25 * small"],color:"palette(cloud, 0.3 + 0.7 * smoothstep(0.2, 0.6, cloud))",palette:"Galaxy",controls:[{id:"scale",default:.5,min:0,max:1}]},{name:"Rolling Waves",description:"Bands of colour roll across the room.",values:["crest = wave(x * waves - t * 0.4 + 0.2 * sin(y * 4))"],color:"cycle(x * 0.5 - t * 0.05, 0.15 + 0.85 * crest ** 2)",palette:"Sunset",controls:[{id:"waves",default:3,min:1,max:10}]},{name:"Bass Rings",description:"Rings spread from the middle and swell with the bass.",values:["ring = wave(radius * 4 - t * 0.5)","glow = 0.25 + 0.75 * bass"],color:"cycle(radius - t * 0.1, ring * glow)",palette:"Neon",controls:[]}];function Ze(s,i=1){return`#${s.slice(0,3).map(t=>Math.round(t/i*255)).map(t=>t.toString(16).padStart(2,"0")).join("")}`}function Ro(s){return[1,3,5].map(i=>Number.parseInt(s.slice(i,i+2),16)/255)}function Ht(s){return`linear-gradient(90deg in oklab, ${s.join()})`}var Kt=class extends _e{constructor(){super(...arguments);this.wheel=!1}render(){return c`
      <div class="row">
        ${this.renderLabel()}
        <input id="input" type="color" aria-label=${this.label||this.title}
          .value=${Ee(this.shown??"#ffffff")} ?disabled=${this.disabled}
          @input=${e=>this.enter(Z(e))} />
      </div>
      ${this.renderHint()}`}};Kt.styles=[_e.styles,y`
      label { flex: 1; }
      input { appearance: none; flex: none; width: 52px; height: 32px; padding: 0; border: 0; border-radius: 9px; background: none; cursor: pointer; }
      input::-webkit-color-swatch-wrapper { padding: 0; }
      input::-webkit-color-swatch { border: 1px solid var(--hc-line); border-radius: 9px; }
      :host([wheel]) input { width: 34px; height: 34px; border-radius: 50%; background: radial-gradient(#fff, #fff0 65%), conic-gradient(red, #ff0, #0f0, #0ff, #00f, #f0f, red); }
      :host([wheel]) input::-webkit-color-swatch { opacity: 0; }
      :host([wheel]) input::-moz-color-swatch { opacity: 0; }
      input::-moz-color-swatch { border: 1px solid var(--hc-line); border-radius: 9px; }
    `],d([b({type:Boolean,reflect:!0})],Kt.prototype,"wheel",2),Kt=d([g("hc-color")],Kt);var wt=class extends _e{constructor(){super(...arguments);this.palettes=[];this.isOpen=!1}async toggle(){this.isOpen=!this.isOpen,await this.updateComplete,this.scrollIntoView({block:"nearest",behavior:"smooth"})}render(){let e=this.palettes.find(({name:t})=>t===this.shown);return c`
      ${this.renderLabel()}
      <button id="input" aria-expanded=${this.isOpen} ?disabled=${this.disabled} @click=${this.toggle}>
        <span class="truncate">${this.shown}</span>${No(e)}${w(Lt)}
      </button>
      ${this.isOpen?c`<div class="grid">${this.palettes.map(t=>this.renderChoice(t))}</div>`:m}`}renderChoice(e){return c`
      <button class="quiet" aria-pressed=${e.name===this.shown} @click=${()=>this.enter(e.name)}>
        ${No(e)}<span class="truncate small">${e.name}</span>
      </button>`}};wt.styles=[_e.styles,y`
      #input { padding: 0 9px 0 12px; font-weight: 400; gap: 10px; }
      #input svg { color: var(--hc-muted); }
      #input[aria-expanded="true"] svg { rotate: 180deg; }
      .swatch { flex: 1 0 30%; height: 16px; border-radius: 8px; }
      .grid { --column: 84px; gap: 2px; max-height: 236px; overflow: auto; }
      .grid button { flex-direction: column; align-items: stretch; gap: 3px; padding: 7px 6px 4px; font-weight: 400; }
      .grid .swatch { flex: none; }
    `],d([b({attribute:!1})],wt.prototype,"palettes",2),d([v()],wt.prototype,"isOpen",2),wt=d([g("hc-palette-picker")],wt);function No(s){return c`<span class="swatch" style="background: ${s?Ht(s.colors):"none"}"></span>`}var gc=-32e3;async function Ie(s,i,e){try{let r=await s.engine.call(i,e);return H(s,`Saved \u201C${e.name}\u201D.`),r}catch(r){let o=r;if(o.code!==gc||e.overwrite||!o.message.includes("overwrite")){H(s,o);return}}let t={heading:`Replace \u201C${e.name}\u201D?`,text:"That name is taken."};return await C(s,{...t,action:"Replace",danger:!0})?Ie(s,i,{...e,overwrite:!0}):void 0}var vc=/(#.*)|(\b(?:if|else|and|or|not)\b)|(\b[a-z]\w*(?=\())|(\b\d[\d.]*)|\w+|./gi,yc=["comment","word","call","number"],Ye=class extends Ce{constructor(){super(...arguments);this.label="";this.value=""}render(){return c`
      <label for="input">${this.label}</label>
      <div class="box">
        <div class="copy" aria-hidden="true">${this.value.split(`
`).map((e,t)=>this.renderLine(e,t))}</div>
        <textarea id="input" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
          aria-invalid=${!!this.mistake} .value=${Ee(this.value)}
          @input=${e=>this.set?.(Z(e))}></textarea>
      </div>
      ${this.mistake?c`<p class="small error" role="alert">${this.mistake.message}</p>`:m}`}renderLine(e,t){let n=this.mistake?.line===t?this.mistake:void 0,r=Math.min(n?.column??0,e.length)-1,o=[...e.matchAll(vc)].map(a=>{let l=r>=a.index&&r<a.index+a[0].length,p=yc[a.slice(1).findIndex(Boolean)]??"";return c`<span class=${l?"wrong":p}>${a[0]}</span>`});return c`<div class=${n?"faulty":""}>${o}${e?m:c`<br />`}</div>`}};Ye.styles=[_,y`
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
    `],d([b()],Ye.prototype,"label",2),d([b()],Ye.prototype,"value",2),d([b({attribute:!1})],Ye.prototype,"mistake",2),d([b({attribute:!1})],Ye.prototype,"set",2),Ye=d([g("hc-code")],Ye);var bc={default:"Starts at",min:"From",max:"To"},pt=class extends Ce{constructor(){super(...arguments);this.value=[]}add(e,t){let n=e;for(let r=2;this.value.some(o=>o.id===n);r++)n=e+r;this.set?.([...this.value,{id:n,...t}])}render(){return c`
      ${this.value.map((e,t)=>this.renderControl(e,t))}
      <div class="row">
        <button class="chip" @click=${()=>this.add("amount",{default:.5,min:0,max:1})}>${w(I)}Slider</button>
        <button class="chip" @click=${()=>this.add("tint",{color:"#ff8800"})}>${w(I)}Colour</button>
      </div>`}renderControl(e,t){let n=o=>this.set?.(this.value.with(t,{...e,...o})),r=Object.entries(bc).map(([o,a])=>c`<hc-text class="grow" type="number" label=${a} .value=${`${e[o]??""}`}
        .set=${l=>n({[o]:l?Number(l):void 0})}></hc-text>`);return c`
      <div class="control row">
        <hc-text class="id" label="Control" eager .value=${e.id} .set=${o=>n({id:o})}></hc-text>
        ${e.color==null?r:c`<hc-text class="grow" label="Starts as" .value=${e.color} .set=${o=>n({color:o})}></hc-text>`}
        ${E(le,"Remove this control",()=>this.set?.(this.value.toSpliced(t,1)))}
      </div>
      ${this.mistake?.line===t?c`<p class="small error" role="alert">${this.mistake.message}</p>`:m}`}};pt.styles=[_,y`
      :host { display: flex; flex-direction: column; gap: 8px; }
      .control { align-items: end; gap: 6px; }
      .id { flex: 1.4; }
      .chip { padding-left: 8px; gap: 4px; }
    `],d([b({attribute:!1})],pt.prototype,"value",2),d([b({attribute:!1})],pt.prototype,"mistake",2),d([b({attribute:!1})],pt.prototype,"set",2),pt=d([g("hc-formula-controls")],pt);var $c=200,bs=class{constructor(i){this.host=i;this.load=0;this.wanted="";this.draw=It(async([i,e])=>{if((this.url||this.error)&&await at($c),i===this.wanted){try{let t=await this.host.engine.call("preview_formula",e);[this.url,this.load,this.error]=[mo(t),t.cost/t.cost_limit,void 0]}catch(t){this.error=t}this.host.requestUpdate()}})}follow(i){let e=JSON.stringify([i,this.host.engine.session]);e!==this.wanted&&(this.wanted=e,this.draw([e,i]))}};var kt=class extends x{constructor(){super(...arguments);this.preview=new bs(this)}change(e){this.draft={...this.draft,formula:{...this.draft.formula,...e}},this.set(this.draft)}async save(e){let{formula:t,stored:n}=this.draft,r=t.name.trim(),o={...ln(this.draft.formula),name:r,description:t.description,overwrite:r===n?.name},a=await Ie(this,"create_effect",o);a&&(this.set({formula:this.draft.formula,saved:t,stored:a.effect}),e&&await this.act("set_light",{effect:a.effect.id}))}async delete({id:e,name:t}){await C(this,{heading:`Delete \u201C${t}\u201D?`,action:"Delete",danger:!0})&&await this.act("delete_effect",{effect:e})&&this.set(void 0)}mistakes(){let{error:e}=this.preview;if(!e)return{};let{parameter:t="",column:n}=e.details,[r="",o=0]=t.split("."),a=L(e.message.replace(/^\w+: (column \d+ of `.*?`: )?/,"")),l=r==="values"?cn(this.draft.formula)[Number(o)]??0:Number(o);return{[["values","color","controls"].includes(r)?r:"other"]:{line:l,column:n,message:a}}}updated(){this.preview.follow(ln(this.draft.formula))}render(){let{formula:e,stored:t}=this.draft,n=this.mistakes(),{url:r,load:o,error:a}=this.preview,l=!e.name.trim();return c`
      <section class="card stack">
        <hc-text label="Name" eager .value=${e.name} .set=${p=>this.change({name:p})}></hc-text>
        <hc-text label="Description" eager .value=${e.description} .set=${p=>this.change({description:p})}></hc-text>
        <hc-code label="Values, one on each line" style="--lines: 5" .value=${e.values.join(`
`)} .mistake=${n.values}
          .set=${p=>this.change({values:p.split(`
`)})}></hc-code>
        <hc-code label="Colour of each LED" .value=${e.color} .mistake=${n.color}
          .set=${p=>this.change({color:p.replaceAll(`
`," ")})}></hc-code>
        <hc-formula-controls .value=${e.controls} .mistake=${n.controls}
          .set=${p=>this.change({controls:p})}></hc-formula-controls>
        ${this.renderReference()}
      </section>
      <aside class="card stack">
        <div class="preview ${a?"stale":""}">
          ${r?c`<img alt="The formula on the whole canvas" src=${r} /><img class="strip" alt="The formula on a strip" src=${r} />`:m}
        </div>
        <p class="small ${a?"error":"muted"}">${a?n.other?.message??"The picture waits for the mistake to be fixed.":`It takes ${Math.ceil(o*100)}% of the work that a formula may take.`}</p>
        <hc-palette-picker label="Palette" .palettes=${Ft(this.engine)??[]} .value=${e.palette} .set=${p=>this.change({palette:p})}></hc-palette-picker>
        <div class="row">
          <button class="grow" ?disabled=${l} @click=${()=>this.save(!1)}>Save</button>
          <button class="primary grow" ?disabled=${l} @click=${()=>this.save(!0)}>Save and show</button>
        </div>
        ${t?c`<button class="quiet danger" @click=${()=>this.delete(t)}>Delete</button>`:m}
      </aside>`}renderReference(){let{commands:e}=this.ask("list_commands",{},"start")??{},{values:t,color:n}=e?.find(({name:o})=>o==="preview_formula")?.input_schema.properties??{},r=[t,n].flatMap(o=>o?.description?.split(/; |(?<=\w)\. (?=[A-Z])|(?<=and|from|radians): /).slice(1)??[]);return c`
      <details>
        <summary>Names and functions</summary>
        ${r.map(o=>{let[,a,l]=/^(.*?): (.*)/.exec(o)??[];return c`<p class="small muted">${a?c`<code>${a}</code> ${l}`:o.replaceAll("`","")}</p>`})}
      </details>`}};kt.styles=[_,y`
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
    `],d([b({attribute:!1})],kt.prototype,"draft",2),d([b({attribute:!1})],kt.prototype,"set",2),kt=d([g("hc-formula-editor")],kt);var Io={formula:ys[0],saved:ys[0]},St=Io,Oi=class extends x{constructor(){super(...arguments);this.openings=0;this.keep=e=>{St=e??Io,this.requestUpdate()}}async open(e,t){let n={heading:`Discard the changes to \u201C${St.formula.name}\u201D?`,action:"Discard"};e&&(St.formula!==St.saved&&!await C(this,{...n,danger:!0})||(this.openings++,this.keep({formula:e,saved:e,stored:t})))}async openStored(e){let t=await this.act("get_effect",{effect:e.id});await this.open(t?.formula,e)}render(){let e=Me(this.engine)?.filter(({tags:t})=>t.includes("formula"))??[];return c`
      <div class="row wrap">
        ${e.length?c`<h3>Your own</h3>`:m}
        ${e.map(t=>c`<button class="chip" aria-pressed=${t.id===St.stored?.id} @click=${()=>this.openStored(t)}><span class="truncate">${t.name}</span></button>`)}
        <h3>Start from</h3>
        ${ys.map(t=>c`<button class="chip" aria-pressed=${t===St.saved} @click=${()=>this.open(t)}>${t.name}</button>`)}
      </div>
      ${se(this.openings,c`<hc-formula-editor .draft=${St} .set=${this.keep}></hc-formula-editor>`)}`}};Oi.styles=[_,y`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
      .row { gap: 6px; }
      h3 { margin-right: 4px; }
      button + h3 { margin-left: 14px; }
    `],Oi=d([g("hc-formulas")],Oi);var xc="--hc-track: linear-gradient(90deg, red, #ff0, #0f0, #0ff, #00f, #f0f, red)",De=class extends x{constructor(){super(...arguments);this.values={};this.disabled=!1}render(){let e=this.effect?.controls.filter(({id:t})=>this.only?.includes(t)??!0);return se(this.effect?.id,e?.map(t=>this.renderControl(t)))}renderControl(e){let{id:t,name:n,kind:r}=e,{value:o}=this.values[t]??e.default,a=e.tooltip??"",l=h=>this.set?.(t,h),p=this.disabled;switch(r){case"number":case"hue":case"area":{let[h,u]=[e.min??0,e.max??100];return c`<hc-slider label=${n} title=${a} min=${h} max=${u} step=${e.step??(u-h)/100}
          style=${r==="hue"?xc:""} .value=${o} .set=${l} ?disabled=${p}></hc-slider>`}case"boolean":return c`<hc-switch label=${n} title=${a} .value=${o} .set=${l} ?disabled=${p}></hc-switch>`;case"color":return c`<hc-color label=${n} title=${a} .value=${Ze(o)} .set=${l} ?disabled=${p}></hc-color>`;case"combobox":return t==="palette"?c`<hc-palette-picker label=${n} .palettes=${Ft(this.engine)??[]} .value=${o} .set=${l} ?disabled=${p}></hc-palette-picker>`:c`<hc-select label=${n} title=${a} .options=${e.options} .value=${o} .set=${l} ?disabled=${p}></hc-select>`;case"rect":return Object.entries(o).map(([h,u])=>c`<hc-slider label="${n}: ${ae(h).toLowerCase()}" title=${a} .value=${u}
            .set=${$=>l({...o,[h]:$})} ?disabled=${p}></hc-slider>`);default:return c`<hc-text label=${n} hint=${a} .value=${o} .set=${l} ?disabled=${p}></hc-text>`}}};De.styles=[_,y`:host { display: flex; flex-direction: column; gap: 10px; }`],d([b({attribute:!1})],De.prototype,"effect",2),d([b({attribute:!1})],De.prototype,"values",2),d([b({attribute:!1})],De.prototype,"set",2),d([b({attribute:!1})],De.prototype,"only",2),d([b({type:Boolean})],De.prototype,"disabled",2),De=d([g("hc-controls")],De);var Pi=.4,Ai=class extends x{async savePreset(){let i=await q(this,{heading:"Save as a preset",text:"A preset keeps this effect with its controls as they are now.",field:{label:"Name"},action:"Save"});i&&await Ie(this,"save_preset",{name:i})&&await this.play(i)}async deletePreset({id:i,name:e}){await C(this,{heading:`Delete \u201C${e}\u201D?`,action:"Delete",danger:!0})&&await this.act("delete_preset",{preset:i})}play(i){return this.act("set_light",{effect:i,transition_s:Pi})}render(){let{effect:i,values:e}=jt(this.engine);if(!i)return c`<p class="muted">${Re(this.engine)&&"No effect is showing."}</p>`;let t=dt(this.engine)?.filter(({effect_id:r})=>r===i.id)??[],n=t.find(({name:r})=>r===this.lights.output.light.effect);return c`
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
      ${this.engine.can("control")?this.renderPresets(i,t,n):m}`}renderStar({id:i}){let e=Xt(this.engine)?.some(t=>t.id===i)??!1;return c`<button class="icon plain" title="Favourite" aria-label="Favourite" aria-pressed=${e}
      @click=${()=>this.act("set_favorite",{effect:i,favorite:!e})}>${w(e?as:cs)}</button>`}renderNeed(i){return i.audio_reactive&&this.lights.output.audio.kind==="none"?c`<p class="notice small">It follows music, and no audio source is chosen.
        ${this.engine.can("admin")?c`<button class="link" @click=${()=>R("audio")}>Choose one</button>`:m}</p>`:i.category==="source"&&i.tags.includes("screen")&&Re(this.engine)?.inputs.screen==="disabled"?c`<p class="notice small">It shows a monitor, and screen capture is off.</p>`:m}renderPresets(i,e,t){let n=this.engine.can("admin");return c`
      <h3>Presets</h3>
      <div class="row wrap">
        <button class="chip" aria-pressed=${this.lights.output.light.effect===i.name} @click=${()=>this.play(i.id)}>Default</button>
        ${e.map(r=>c`<button class="chip" aria-pressed=${r===t} @click=${()=>this.play(r.id)}><span class="truncate">${r.name}</span></button>
            ${n&&r===t&&!r.built_in?E(le,"Delete this preset",()=>this.deletePreset(r)):m}`)}
        ${n?c`<button class="chip quiet muted" @click=${this.savePreset}>${w(I)}Save preset</button>`:m}
      </div>`}};Ai.styles=[_,y`
      :host { display: flex; flex-direction: column; gap: 12px; }
      h2 { font-size: 18px; }
      button.icon { margin: -6px; }
      button.icon.plain[aria-pressed="true"] { color: #f5b301; background: none; }
      button.link { min-height: 0; padding: 0; background: none; color: var(--hc-accent); }
      .wrap { gap: 6px; }
      .chip.quiet { padding-left: 8px; gap: 4px; }
    `],Ai=d([g("hc-look")],Ai);var Do=8,Qe=class extends x{constructor(){super(...arguments);this.isOpen=!1;this.isBusy=!1;this.outcomes=[]}open(e){[this.isOpen,this.outcomes]=[e,[]]}async take(){let e=[...this.chooser.files??[]];[this.chooser.value,this.outcomes,this.isBusy]=["",[],!0];for(let t of e){let n=await this.install(t).then(r=>({text:r,isError:!1}),({message:r})=>({text:r.includes(t.name)?r:`${t.name}: ${r}`,isError:!0}));this.outcomes=[...this.outcomes,n]}this.isBusy=!1}async install(e){if(e.size>Do*2**20)throw new Error(`It is larger than ${Do} MiB.`);let t=await this.engine.upload(e),n=async r=>{let o={filename:e.name,upload_id:t,overwrite:r},{effect:a}=await this.engine.call("install_page",o);return`Installed ${a.name}.`};try{return await n(!1)}catch(r){if(!(r instanceof Qn&&r.details.exists))throw r;let o=`Replace ${r.details.exists}?`;return await C(this,{heading:o,text:"A page of this file name is installed. It will be lost.",action:"Replace",danger:!0})?await n(!0):`Kept ${r.details.exists}.`}finally{await this.act("cancel_upload",{upload_id:t})}}async removePage({id:e,name:t}){await C(this,{heading:`Remove ${t}?`,text:"Its file is deleted, and lights that show it go dark.",action:"Remove",danger:!0})&&(this.outcomes=[],await this.act("remove_page",{effect:e}))}render(){return c`
      <button @click=${()=>this.open(!0)}>${w(eo)}Install a page</button>
      ${this.isOpen?this.renderDialog():m}`}renderDialog(){let e=(Me(this.engine)??[]).filter(({tags:t})=>t.includes("page"));return c`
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
          <span class="small muted">${lt(e)?"Face":"Effect"}</span>
          ${E(de,`Remove ${e.name}`,()=>this.removePage(e))}
        </div>
        ${e.unavailable?c`<p class="small warning">${L(e.unavailable)}</p>`:m}
      </li>`}};Qe.styles=[_,y`
      :host { flex: none; }
      ul { margin: 0; padding: 0; list-style: none; }
      li { padding: 4px 0; border-top: 1px solid var(--hc-line); }
      p { overflow-wrap: anywhere; }
    `],d([v()],Qe.prototype,"isOpen",2),d([v()],Qe.prototype,"isBusy",2),d([v()],Qe.prototype,"outcomes",2),d([nt("input")],Qe.prototype,"chooser",2),Qe=d([g("hc-pages")],Qe);var[dn,pn,Lo,zo]=["all","favourites","your own","presets"],ht=class extends x{constructor(){super(...arguments);this.search="";this.filter=dn;this.isTuning=!1}entries(){let e=(Me(this.engine)??[]).filter(n=>!lt(n)),t=new Map(e.map(n=>[n.id,n]));return[...e.map(n=>({id:n.id,name:n.name,effect:n,isOwn:n.tags.includes("own")})),...(dt(this.engine)??[]).flatMap(({id:n,name:r,effect_id:o,built_in:a})=>{let l=t.get(o);return l?[{id:n,name:r,effect:l,isOwn:!a}]:[]})]}isListed({id:e,name:t,effect:n,isOwn:r},o){let a=e!==n.id,l=a?[]:[n.description,n.category,...n.tags];return Y(this.search,t,n.name,...l)?this.filter===pn?o.has(e):this.filter===Lo?r:this.filter===zo?a:[dn,n.category].includes(this.filter)&&(!a||this.search.trim()!==""):!1}find(e,t){[this.search,this.filter]=[e,t]}tune(e){this.isTuning=e}render(){let e=this.entries(),t=new Set(Xt(this.engine)?.map(({id:h})=>h)),n=e.filter(h=>this.isListed(h,t)),r=[...new Set(e.map(({effect:h})=>h.category))].sort(),o=e.some(({isOwn:h})=>h)?[Lo]:[],a=e.find(({name:h})=>h===this.lights.output.light.effect),l=a?.id??Re(this.engine)?.effect?.id,p=c`<hc-room></hc-room><hc-look></hc-look>`;return c`
      <div class="stack">
        <div class="row wrap">
          <label class="search grow">${w(Mr)}
            <input type="search" aria-label="Search effects" placeholder="Search: fire, calm, snow…" @input=${h=>this.find(Z(h),this.filter)} />
          </label>
          ${this.engine.can("admin")?c`<hc-pages></hc-pages>`:m}
        </div>
        <div class="filters row">
          ${[dn,pn,...o,...r,zo].map(h=>c`<button class="chip" aria-pressed=${h===this.filter} @click=${()=>this.find(this.search,h)}>${L(h)}</button>`)}
        </div>
        <div class="grid">${pe(n,({id:h})=>h,h=>this.renderEntry(h,h.id===l,t.has(h.id)))}</div>
        ${e.length&&!n.length?c`<p class="empty">${this.filter===pn&&!t.size?"No favourites yet. An effect's star makes it one.":"No effect matches."}</p>`:m}
        <button class="tune primary" @click=${()=>this.tune(!0)}>${w(Qr)}<span class="truncate">Tune ${a?.name??Re(this.engine)?.effect?.name}</span></button>
      </div>
      <aside class="card stack">${p}</aside>
      ${this.isTuning?c`<hc-dialog heading="Now showing" @close=${()=>this.tune(!1)}><div class="stack">${p}</div></hc-dialog>`:m}`}renderEntry({id:e,name:t,effect:n},r,o){let a=n.unavailable;return c`
      <div class="entry">
        <button class="tile" title=${n.description} aria-pressed=${r} ?disabled=${!!a}
          @click=${()=>this.act("set_light",{effect:e,transition_s:Pi})}>
          <hc-thumbnail effect=${a?"":e}></hc-thumbnail>
          <span class="row">
            <span class="truncate">${t}</span>
            ${e===n.id?m:c`<span class="of grow truncate muted">${n.name}</span>`}
            ${n.audio_reactive?c`<span class="music muted" title="Follows music">${w(zr)}</span>`:m}
          </span>
        </button>
        ${a?c`<p class="small warning">${L(a)}</p>`:m}
        ${this.engine.can("admin")?c`<button class="star plain" aria-label="Favourite: ${t}" aria-pressed=${o}
                @click=${()=>this.act("set_favorite",{effect:e,favorite:!o})}>${w(o?as:cs)}</button>`:m}
      </div>`}};ht.styles=[_,Ut,y`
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
    `],d([v()],ht.prototype,"search",2),d([v()],ht.prototype,"filter",2),d([v()],ht.prototype,"isTuning",2),ht=d([g("hc-gallery")],ht);var[wc,kc]=[2,64],Ve=class extends x{constructor(){super(...arguments);this.name="";this.colors=[];this.chosen=0}willUpdate(e){if(!e.has("palette"))return;let{name:t,colors:n,built_in:r}=this.palette;this.name=r&&t?`My ${t}`:t,this.colors=n}close(){this.dispatchEvent(new Event("close"))}change(e,t=this.chosen){this.colors=e,this.chosen=Math.min(t,e.length-1)}move(e,t){let n=this.colors[e];n&&this.colors[t]&&this.change(this.colors.toSpliced(e,1).toSpliced(t,0,n),t)}add(){let{colors:e,chosen:t}=this;e.length<kc&&this.change(e.toSpliced(t,0,e[t]),t+1)}drop(){this.colors.length>wc&&this.change(this.colors.toSpliced(this.chosen,1))}rename(e){this.name=e}async save(e){let t=this.name.trim(),n=!this.palette.built_in&&t===this.palette.name;await Ie(this,"save_palette",{name:t,colors:this.colors,overwrite:n})&&(e&&await this.act("set_light",{controls:{palette:t}}),this.close())}async delete(){let{name:e}=this.palette;await C(this,{heading:`Delete \u201C${e}\u201D?`,action:"Delete",danger:!0})&&await this.act("delete_palette",{name:e})&&this.close()}render(){let{colors:e,chosen:t}=this,n=!this.palette.built_in,r=jt(this.engine).effect?.controls.some(({id:l})=>l==="palette"),o=l=>this.change(e.with(t,l)),a=this.name.trim()!=="";return c`
      <hc-dialog heading=${n?"Edit palette":"New palette"} @close=${this.close}>
        <div class="stack">
          <hc-text label="Name" eager .value=${this.name} .set=${l=>this.rename(l)}></hc-text>
          <div class="sample" style="--colors: ${Ht(e)}"><div class="bar"></div><div class="leds"></div></div>
          <div class="stops">
            ${e.map((l,p)=>c`<button class="plain" draggable="true" style="background: ${l}" aria-label="Colour ${p+1}" aria-pressed=${p===t}
                @click=${()=>this.change(e,p)} @dragstart=${()=>this.change(e,p)}
                @dragenter=${()=>this.move(this.chosen,p)} @dragover=${h=>h.preventDefault()}></button>`)}
          </div>
          <div class="row wrap">
            <hc-color title="The chosen colour" .value=${e[t]} .set=${o}></hc-color>
            <input class="hex grow" aria-label="Hex colour" maxlength="7" spellcheck="false" .value=${e[t]??""}
              @input=${l=>/^#[\da-f]{6}$/i.test(Z(l))&&o(Z(l))} />
            <div class="tools">
              ${E(Dt,"Move left",()=>this.move(t,t-1))}
              ${E(ar,"Move right",()=>this.move(t,t+1))}
              ${E(ls,"Reverse",()=>this.change(e.toReversed(),e.length-1-t))}
              ${E(de,"Remove this colour",()=>this.drop())}
            </div>
          </div>
          <button @click=${this.add}>${w(I)}Add a colour</button>
        </div>
        ${n?c`<button slot="actions" class="delete quiet danger" @click=${this.delete}>Delete</button>`:m}
        ${r?c`<button slot="actions" ?disabled=${!a} @click=${()=>this.save(!0)}>Save and show</button>`:m}
        <button slot="actions" class="primary" ?disabled=${!a} @click=${()=>this.save(!1)}>Save</button>
      </hc-dialog>`}};Ve.styles=[_,y`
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
    `],d([b({attribute:!1})],Ve.prototype,"palette",2),d([v()],Ve.prototype,"name",2),d([v()],Ve.prototype,"colors",2),d([v()],Ve.prototype,"chosen",2),Ve=d([g("hc-palette-editor")],Ve);var Sc={name:"",colors:["#ff2d75","#7a3cff","#00c8ff"],built_in:!0},qt=class extends x{edit(i){this.editing=i}render(){let i=Ft(this.engine)??[],e=t=>c`
      <button class="card" @click=${()=>this.edit(t)}>
        <span class="swatch" style="background: ${Ht(t.colors)}"></span><span class="truncate">${t.name}</span>
      </button>`;return c`
      <h3>Your own</h3>
      <div class="grid">
        ${i.filter(({built_in:t})=>!t).map(e)}
        <button class="new" @click=${()=>this.edit(Sc)}>${w(I)}New palette</button>
      </div>
      <h3>Built in: open one to start from it</h3>
      <div class="grid">${i.filter(({built_in:t})=>t).map(e)}</div>
      ${this.editing?c`<hc-palette-editor .palette=${this.editing} @close=${()=>this.edit(void 0)}></hc-palette-editor>`:m}`}};qt.styles=[_,y`
      :host { display: grid; gap: 10px; }
      .grid { --column: 160px; gap: 12px; margin-bottom: 14px; }
      button.card { flex-direction: column; align-items: stretch; padding: 8px; text-align: left; border-radius: 14px; }
      .swatch { height: 44px; border-radius: 8px; }
      .truncate { padding: 0 3px; font-size: 13px; }
      .new { min-height: 88px; color: var(--hc-accent); background: none; border: 1.5px dashed var(--hc-fill-strong); border-radius: 14px; }
    `],d([v()],qt.prototype,"editing",2),qt=d([g("hc-palettes")],qt);var Bo={"":"Gallery",palettes:"Palettes",formulas:"Formulas"},Gt=class extends x{constructor(){super(...arguments);this.path=""}render(){let e=this.engine.can("admin"),t=e&&Object.hasOwn(Bo,this.path)?this.path:"",n=Object.entries(Bo).map(([r,o])=>c`<button class="quiet" aria-pressed=${r===t} @click=${()=>R(`effects/${r}`)}>${o}</button>`);return c`
      <div class="page">
        <header class="row wrap"><h1>Effects</h1>${e?c`<nav class="row" aria-label="Effects">${n}</nav>`:m}</header>
        ${t===""?c`<hc-gallery></hc-gallery>`:m}
        ${t==="palettes"?c`<hc-palettes></hc-palettes>`:m}
        ${t==="formulas"?c`<hc-formulas></hc-formulas>`:m}
      </div>`}};Gt.styles=[_,y`
      header { justify-content: space-between; }
      nav.row { gap: 2px; padding: 3px; border-radius: 12px; background: var(--hc-fill); }
      nav button { min-height: 32px; padding: 0 11px; border-radius: 9px; font-size: 13px; }
    `],d([b()],Gt.prototype,"path",2),Gt=d([g("hc-effects-view")],Gt);var Fo="important",Ec=" !"+Fo,Wt=ke(class extends rt{constructor(s){if(super(s),s.type!==Mt.ATTRIBUTE||s.name!=="style"||s.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(s){return Object.keys(s).reduce((i,e)=>{let t=s[e];return t==null?i:i+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${t};`},"")}update(s,[i]){let{style:e}=s.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(i)),this.render(i);for(let t of this.ft)i[t]==null&&(this.ft.delete(t),t.includes("-")?e.removeProperty(t):e[t]=null);for(let t in i){let n=i[t];if(n!=null){this.ft.add(t);let r=typeof n=="string"&&n.endsWith(Ec);t.includes("-")||r?e.setProperty(t,r?n.slice(0,-11):n,r?Fo:""):e[t]=n}}return Pe}});var Xo={problem:{label:"Needs a choice",tone:"warning"},add:{label:"Carries over",tone:"success"},replace:{label:"Replaces yours",tone:"warning"},keep:{label:"Yours is kept",tone:"muted"},same:{label:"Already here",tone:"muted"},skip:{label:"Does not carry over",tone:"muted"}};function hn(s){return"drawing"in s}var _c=12;function jo(s,i){return Object.entries(Xo).map(([e,{label:t,tone:n}])=>{let r=s.filter(o=>o.action===e);return r.length?c`
      <details class="group" ?open=${!i&&(e!=="same"||s.length<=_c)}>
        <summary><span>${t} <span class="badge ${n}">${r.length}</span></span></summary>
        <dl>${[...new Set(r.map(({kind:o})=>o))].map(o=>Oc(o,r))}</dl>
      </details>`:m})}function Oc(s,i){let e=i.filter(t=>t.kind===s);return c`
    <dt class="muted">${L(s)}s</dt>
    <dd>${e.map(({name:t,detail:n,colors:r})=>c`
        <div>
          <span class="row">${r?c`<i style=${Wt({background:`linear-gradient(90deg in oklab, ${r})`})}></i>`:m}<span class="name truncate">${t}</span></span>
          ${n?c`<span class="detail">${n}</span>`:m}
        </div>`)}</dd>`}var Uo=y`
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
`;var Ac={"":"Keep its count",stretch:"Stretch it to fit",cut:"Use the LEDs that both have"},Pc={yes:"Yes, it applies this map",no:"No, its LEDs are in order"},Cc=400,mt=class extends x{render(){let{shape:i}=this,e=i.action==="problem";return c`
      <section class=${this.binding?"":"unchosen"} aria-label=${i.name}>
        ${Tc(i.drawing,i.name)}
        <div class="stack">
          <div class="row">${A(i.name,z(i.led_count,"LED"))}</div>
          ${this.renderChoices()}
          ${!e&&this.binding&&i.device?c`<p class=${i.action==="replace"?"warning":""}>${i.detail}</p>`:m}
          ${i.notes.length?c`<p class="small muted">${i.notes.join(" ")}</p>`:m}
        </div>
      </section>`}renderChoices(){let{shape:i,binding:e}=this,t=Object.entries(this.lights.devices).filter(([,$])=>$.led_count||!$.display).map(([$,k])=>({id:$,...k})).sort(Se),n=[{value:"virtual",label:"A new virtual device"},...t.map(({id:$,name:k,led_count:S})=>({value:$,label:S?`${k} (${z(S,"LED")})`:k})),{value:"none",label:"Nothing: leave it out"}],r=e?e.device??i.device?.id??"virtual":"none",o=this.lights.devices[r],a=$=>this.bind($==="none"?void 0:$==="virtual"?{}:{device:$}),l=$=>this.bind({...e,device:r,...$}),p=o?.led_count&&o.led_count!==i.led_count,h=i.needs==="fit"||e?.fit||e?.first!==void 0||i.first,u=e?.mapped_by_device;return c`
      <hc-select label="Put it on" .options=${n} .value=${r} .set=${a}></hc-select>
      ${U(i.action==="problem"?i.detail:null)}
      ${h||p&&i.needs==="first"?c`<div class="pair">
              <hc-select label="LED counts differ" .options=${B(Ac)} .value=${e?.fit??(i.needs==="fit"?void 0:"")}
                .set=${$=>l({fit:$||void 0})}></hc-select>
              <hc-text label="Start at LED" type="number" min="0" placeholder="0 is the first"
                .value=${String(e?.first??(i.first||""))}
                .set=${$=>l({first:$?Number($):void 0})}></hc-text>
            </div>`:m}
      ${i.needs==="mapped_by_device"||u!==void 0?c`<hc-select label="Does the device reorder its LEDs?" .options=${B(Pc)}
              .value=${u===void 0?void 0:u?"yes":"no"}
              .set=${$=>l({mapped_by_device:$==="yes"})}></hc-select>`:m}`}};mt.styles=[O,y`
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
    `],d([b({attribute:!1})],mt.prototype,"shape",2),d([b({attribute:!1})],mt.prototype,"binding",2),d([b({attribute:!1})],mt.prototype,"bind",2),mt=d([g("hc-import-shape")],mt);function Tc({width:s,height:i,points:e},t){let n=o=>o.map(a=>`M${a}h0`).join(""),r=Math.min(Math.max(60/Math.sqrt(e.length),2),7);return c`
    <svg viewBox="-10 -10 ${s+20} ${i+20}" role="img" aria-label="The LEDs of ${t}, with the first in green">
      ${e.length<=Cc?K`<path class="wire" d="M${e.join(" ")}"></path>`:m}
      <path class="leds" stroke-width=${r} d=${n(e)}></path>
      <path class="first" d=${n(e.slice(0,1))}></path>
    </svg>`}var Mc=32*2**20,Rc=128*1024,Nc={y_down:"Larger values are lower",serpentine:"Every other row runs backwards",overwrite:"Replace my own versions",take_over:"Take over the new devices now",accept_risk:"Add devices with a risky driver"},Le=class extends x{constructor(){super(...arguments);this.problem="";this.busy=!1;this.options={};this.calls=0}updated(){let{devices:e,scenes:t,output:n}=this.lights,r=Object.entries(e).map(([a,l])=>[a,l.led_count]),o=JSON.stringify([r,t,n.palettes]);o===this.knownSetUp||this.busy||this.preview?.applied||(this.knownSetUp=o,this.send())}disconnectedCallback(){super.disconnectedCallback(),this.forgetSource()}async send(e=!1){let t=++this.calls,n=this.bindings&&[...this.bindings].map(([r,o])=>({shape:r,...o}));this.busy=!0;try{this.source??=this.readSource();let r={filename:this.file.name,...await this.source,...this.options},o={shapes:n,apply:e,drawings:!e},a=await this.engine.call("import_layout",{...r,...o});if(t!==this.calls)return;if(this.preview=a,this.problem="",!e&&this.suggestDevice())return await this.send()}catch(r){if(t!==this.calls)return;this.problem=r.message.replace(/^(Content|Upload ID): (.* cannot be imported: )?/,""),this.forgetSource()}this.busy=!1}suggestDevice(){let[e]=this.shapes,[t,n]=e?.same_count??[];return this.bindings||!e||e.device||!t||n?!1:(this.bindings=new Map([[e.name,{device:t.id}]]),!0)}async readSource(){if(this.file.size>Mc)throw new Error("It is larger than 32 MiB.");let e=this.file.size<=Rc?await this.file.text():"";return e&&!e.includes("\uFFFD")&&!e.includes("\0")?{content:e}:{upload_id:await this.engine.upload(this.file)}}forgetSource(){this.source?.then(({upload_id:e})=>e&&this.engine.call("cancel_upload",{upload_id:e})).catch(()=>"It expires by itself."),this.source=void 0}get shapes(){return this.preview?.items.filter(hn)??[]}bind(e,t){return this.bindings??=new Map(this.shapes.filter(({action:n})=>n!=="keep").map(({name:n,device:r})=>[n,{device:r?.id}])),t?this.bindings.set(e.name,t):this.bindings.delete(e.name),this.send()}choose(e){return this.options={...this.options,...e},this.send()}render(){let{preview:e,problem:t,file:n}=this,r=t?J(Gi,"error"):e?.applied?J(ct,"success"):J(yr);return c`
      <article class="card stack" aria-label=${n.name} aria-busy=${this.busy}>
        <div class="item">
          ${r}${A(n.name,e?.label??(t?"Not imported":"Reading\u2026"))}
          ${E(le,`Close ${n.name}`,this.dismiss)}
        </div>
        ${e&&!e.applied?this.renderPreview(e):m}
        ${U(t.replace(/[^.]$/,"$&."),"error")}
        ${e?this.renderFooter(e):m}
      </article>`}renderPreview({items:e,notes:t,options:n}){let{shapes:r}=this,o=r.length>2,a=jo(e.filter(p=>!hn(p)),o);return c`
      ${o?c`${a}<div class="row"><p class="grow muted">Choose a device for each shape. The first LED is green.</p>
              <button class="chip" @click=${()=>(this.bindings=new Map,this.send())}>Leave all out</button></div>`:m}
      <div class="shapes ${r.length>1?"grid":""}" ?hidden=${!r.length}>${r.map(p=>c`<hc-import-shape ?compact=${o} .shape=${p} .bind=${h=>this.bind(p,h)}
          .binding=${this.bindings?this.bindings.get(p.name):{}}></hc-import-shape>`)}</div>
      ${o?m:a}
      ${t.length||Object.keys(n).length?c`<div class="group stack">
              ${t.length?c`<p class="muted">${t.join(" ")}</p>`:m}
              <div class="options row wrap">${this.renderChoices(n)}</div>
            </div>`:m}`}renderChoices(e){let t=B({front:"The front",side:"The side",top:"Above"}),n=Object.entries(Nc).filter(([r])=>r in e);return c`
      ${"width"in e?c`<hc-text label="Columns" type="number" min="1" placeholder="Not in the file" .value=${String(e.width??"")}
              .set=${r=>this.choose({width:Number(r)||void 0})}></hc-text>`:m}
      ${"view"in e?c`<hc-select label="Seen from" .options=${t} .value=${e.view} .set=${r=>this.choose({view:r})}></hc-select>`:m}
      ${n.map(([r,o])=>c`<hc-switch label=${o} .value=${!!e[r]}
          .set=${a=>this.choose({[r]:a})}></hc-switch>`)}`}renderFooter({summary:e,applied:t,can_apply:n,items:r}){let o=new Set(r.filter(({action:p})=>p==="add").map(({kind:p})=>p)),a=(p,h)=>c`<button @click=${()=>R(p)}>${h}</button>`,l=t?[o.has("device")?a("devices","Devices"):m,o.has("scene")?a("scenes","Scenes"):m,o.has("device")||o.has("shape")?a("layout","Arrange"):m]:c`<button class="primary" ?disabled=${!n||this.busy} @click=${()=>this.send(!0)}>Import</button>`;return c`<footer class="row wrap ${t?"":"pending"}"><p class="grow" role="status">${e}</p>${l}</footer>`}};Le.styles=[O,Uo,y`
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
    `],d([b({attribute:!1})],Le.prototype,"file",2),d([b({attribute:!1})],Le.prototype,"dismiss",2),d([v()],Le.prototype,"preview",2),d([v()],Le.prototype,"problem",2),d([v()],Le.prototype,"busy",2),Le=d([g("hc-import-file")],Le);var Ic={WLED:"ledmap.json, 2d-gaps.json, palettes",LedFx:"config.json",xLights:".xmodel, xlights_rgbeffects.xml","Hyperion, HyperHDR":"Exported settings",SignalRGB:"Components",Coordinates:"CSV of x, y or x, y, z"},ut=class extends x{constructor(){super(...arguments);this.files=[];this.isDraggedOver=!1}take(e){this.files=[...this.files,...e??[]],this.picker.value=""}onDrag(e){e.preventDefault(),this.isDraggedOver=e.type==="dragover",e.type==="drop"&&this.take(e.dataTransfer?.files)}async download(){let e=await this.act("export_setup");if(!e)return;let t=document.createElement("a");t.href=URL.createObjectURL(new Blob([JSON.stringify(e)],{type:"application/json"})),t.download=`hypercolor-${new Date().toISOString().slice(0,10)}.json`,t.click(),URL.revokeObjectURL(t.href)}render(){let{files:e}=this,t=n=>()=>{this.files=this.files.filter(r=>r!==n)};return c`
      <div class="page" @dragover=${this.onDrag} @dragleave=${this.onDrag} @drop=${this.onDrag}>
        <header class="row"><h1>Import</h1></header>
        ${pe(e,n=>n,n=>c`<hc-import-file .file=${n} .dismiss=${t(n)}></hc-import-file>`)}
        <section class="drop ${this.isDraggedOver?"over":""}">
          <div class="empty">
            ${e.length?"":c`${w(ds)}<h2>Bring your set-up along</h2>`}
            <p>${e.length?"Drop more files here.":"Drop files here. You see what carries over before anything changes."}</p>
            <button class=${e.length?"":"primary"} @click=${()=>this.picker.click()}>Choose files</button>
            <input type="file" multiple hidden aria-label="Files to import" @change=${()=>this.take(this.picker.files)} />
          </div>
          <div class="formats" ?hidden=${e.length>0}>${Object.entries(Ic).map(([n,r])=>A(n,r))}</div>
        </section>
        <section class="card item wrap">
          ${J(vr)}
          ${A("Export this set-up","Devices, layouts, scenes and your library in one file, to import here or on another engine. It has no pairing keys, passwords or pictures.")}
          <button @click=${this.download}>Export</button>
        </section>
      </div>`}};ut.styles=[O,y`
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
    `],d([v()],ut.prototype,"files",2),d([v()],ut.prototype,"isDraggedOver",2),d([nt("input")],ut.prototype,"picker",2),ut=d([g("hc-import-view")],ut);async function Zt(s){let i=await q(s,{heading:"Save as a scene",text:"A scene keeps everything that is showing, on every device.",field:{label:"Name"},action:"Save"});i&&await Ie(s,"save_scene",{name:i})}async function $s(s,i){let e=`Replace \u201C${i}\u201D?`;await C(s,{heading:e,text:"It takes the look and the brightness that are showing now.",action:"Replace",danger:!0})&&await Ie(s,"save_scene",{name:i,overwrite:!0})}function ft(s,i,e){return{label:s,min:i,max:e,unit:"%",factor:100}}var xs={opacity:ft("Opacity",0,100),brightness:ft("Brightness",0,200),saturation:ft("Saturation",0,200),hue_shift:{label:"Hue",min:-180,max:180,unit:"\xB0",factor:1},contrast:ft("Contrast",-100,100),tint_strength:ft("Tint strength",0,100),scale_x:ft("Width",5,400),scale_y:ft("Height",5,400),rotation:{label:"Turn",min:-180,max:180,unit:"\xB0",factor:180/Math.PI},playback_speed:ft("Playback speed",0,400)};var Yt="control:",Dc={audio_band:"The music",time:"A wave",sensor:"A sensor or an entity"},Ko={bass:"Bass",mid:"Middle",treble:"Treble",rms:"Loudness",peak:"Peak",beat_pulse:"Beats",onset_pulse:"Every hit"},Lc=["sine","triangle","saw","square"],Ho={audio_band:{kind:"audio_band",band:"bass"},time:{kind:"time",wave:"sine",rate_hz:.25},sensor:{kind:"sensor",name:""}};function zc({kind:s,band:i="",wave:e="",rate_hz:t,name:n,value:r}){return`${{audio_band:Ko[i],time:`${ae(e)} wave, ${t} Hz`,sensor:n,constant:r}[s]}`}function Jo(s,i){let e={...s.map,source_min:0,source_max:i==="sensor"?100:1};return{...s,map:e,source:Ho[i]}}var et=class extends x{constructor(){super(...arguments);this.isNew=!1}get targets(){let e=(je(this.engine,this.layer.source.effect_id)?.controls??[]).filter(({kind:t})=>["number","hue","area","boolean"].includes(t)).map(({id:t,name:n,min:r,max:o})=>[Yt+t,{label:`Effect: ${n}`,min:r??0,max:o??1,unit:"",factor:1}]);return{...xs,...Object.fromEntries(e)}}get bindings(){let e=Object.entries(this.layer.source.control_bindings??{}).map(([t,{sensor:n,sensor_min:r,sensor_max:o,target_min:a,target_max:l}])=>({target:Yt+t,source:{kind:"sensor",name:n},map:{source_min:r,source_max:o,target_min:a,target_max:l}}));return[...this.layer.bindings??[],...e]}get freeTargets(){let e=this.bindings.map(({target:t})=>t);return Object.entries(this.targets).filter(([t])=>!e.includes(t))}begin(e){let{min:t,max:n,factor:r}=this.targets[e],o={source_min:0,source_max:1,...this.draft?.map,target_min:t/r,target_max:n/r},a={source:Ho.audio_band,...this.draft,target:e,map:o},l=e.startsWith(Yt)&&a.source.kind!=="sensor";this.open(l?Jo(a,"sensor"):a,!0)}open(e,t=!1){this.draft=e,this.isNew=t}async store(e,t){let n=(this.layer.bindings??[]).filter(o=>o.target!==e);await(e.startsWith(Yt)?this.storeForControl(e.slice(Yt.length),t):this.edit("update_layer",{bindings:t?[...n,t]:n}))&&this.open()}storeForControl(e,t){if(!t)return this.edit("adjust_controls",{clear_bindings:[e]});let{source_min:n,source_max:r,...o}=t.map,a=this.layer.source.control_bindings?.[e],l=t.source.name;return this.edit("bind_control",{...a,...o,control:e,sensor:l,sensor_min:n,sensor_max:r})}render(){let[e]=this.freeTargets[0]??[],t=this.bindings.map(n=>{let{target:r,source:o,map:a}=n,{label:l=r,unit:p="",factor:h=1}=this.targets[r]??{},[u,$]=[a.target_min,a.target_max].map(k=>Number((k*h).toPrecision(3))+p);return c`
        <div class="row">
          <button class="entry grow" @click=${()=>this.open(n)}>${A(l,`${zc(o)} \xB7 ${u} to ${$}`)}</button>
          ${E(le,`Unbind ${l}`,()=>this.store(r))}
        </div>`});return c`
      <div class="stack">
        <div class="row">
          ${A("Bindings",t.length?"":"Let music, a wave or a sensor move this layer.")}
          <button aria-label="Add a binding" ?hidden=${!e} @click=${()=>e&&this.begin(e)}>${w(I)}Add</button>
        </div>
        ${t}
      </div>
      ${this.draft?this.renderDialog(this.draft):m}`}renderDialog(e){let{target:t,source:n,map:r}=e,{label:o=t,unit:a="",factor:l=1}=this.targets[t]??{},p=(k,S,M=1)=>G(k,r[S]*M,ie=>this.revise({map:{...r,[S]:ie/M}})),h=this.freeTargets.map(([k,S])=>({value:k,label:S.label})),u=a&&` (${a})`,$=t.startsWith(Yt);return c`
      <hc-dialog heading=${this.isNew?"Add a binding":o} @close=${()=>this.open()}>
        <div class="stack">
          <hc-select label="Drive" ?hidden=${!this.isNew} .options=${h} .value=${t} .set=${k=>this.begin(k)}></hc-select>
          <hc-select label="With" .options=${B(Dc)} .value=${n.kind} ?disabled=${$}
            hint=${$?"An effect's own controls follow only sensors and entities.":""}
            .set=${k=>this.revise(Jo(e,k))}></hc-select>
          ${this.renderSignal(n)}
          ${n.kind==="sensor"?c`<div class="pair">${p("Low reading","source_min")}${p("High reading","source_max")}</div>`:m}
          <div class="pair">${p(`When low${u}`,"target_min",l)}${p(`When high${u}`,"target_max",l)}</div>
        </div>
        <button slot="actions" @click=${()=>this.open()}>Cancel</button>
        <button slot="actions" class="primary" ?disabled=${n.name===""} @click=${()=>this.store(t,this.draft)}>Bind</button>
      </hc-dialog>`}revise(e){this.draft={...this.draft,...e}}renderSignal(e){let t=o=>a=>this.revise({source:{...e,[o]:a}});if(e.kind==="audio_band")return c`
        <hc-select label="Part" .options=${B(Ko)} .value=${e.band} .set=${t("band")}></hc-select>
        ${this.lights.output.audio.kind==="none"?U("No audio source is chosen yet, so this stays low."):m}`;if(e.kind==="time")return c`
        <div class="pair">
          <hc-select label="Shape" .options=${B(Lc)} .value=${e.wave} .set=${t("wave")}></hc-select>
          ${G("Waves a second",e.rate_hz??0,t("rate_hz"))}
        </div>`;if(e.kind==="constant")return G("Value",e.value??0,t("value"));let r={...this.ask("list_sensors",{},5e3)?.sensors,...hs(this.engine)};return c`
      <input list="names" aria-label="Sensor or entity" placeholder="Such as cpu_load or sensor.washer" autocomplete="off"
        .value=${e.name??""} @input=${o=>t("name")(Z(o).trim())} />
      <datalist id="names">${Object.entries(r).map(([o,a])=>c`<option value=${o}>${a}</option>`)}</datalist>`}};et.styles=O,d([b({attribute:!1})],et.prototype,"layer",2),d([b({attribute:!1})],et.prototype,"edit",2),d([v()],et.prototype,"draft",2),d([v()],et.prototype,"isNew",2),et=d([g("hc-bindings")],et);var $e=class extends x{constructor(){super(...arguments);this.label="";this.placeholder="Choose an effect";this.faces=!1;this.disabled=!1}find(e){this.search=e}choose(e){this.search=void 0,this.set?.(e.id)}render(){let e=je(this.engine,this.value)?.name??this.value;return c`
      ${this.label?c`<label for="open">${this.label}</label>`:m}
      <button id="open" ?disabled=${this.disabled} @click=${()=>this.find("")}>
        <span class="grow truncate">${e||this.placeholder}</span>${w(Lt)}
      </button>
      ${this.search===void 0?m:this.renderList(this.search)}`}renderList(e){let t=(Me(this.engine)??[]).filter(n=>lt(n)===this.faces&&Y(e,n.name,n.category,...n.tags));return c`
      <hc-dialog wide heading=${this.placeholder} @close=${()=>this.find(void 0)}>
        <div class="stack">
          <input type="search" autofocus aria-label="Search" placeholder="Search" @input=${n=>this.find(Z(n))} />
          <div class="grid">
            ${t.map(n=>c`<button class="tile" aria-pressed=${n.id===this.value} title=${n.unavailable??n.description}
                ?disabled=${!!n.unavailable} @click=${()=>this.choose(n)}>
                ${this.faces?m:c`<hc-thumbnail effect=${n.id}></hc-thumbnail>`}<span class="truncate">${n.name}</span>
              </button>`)}
          </div>
        </div>
      </hc-dialog>`}};$e.styles=[_,Ut,y`
      :host { display: flex; flex-direction: column; gap: 4px; }
      label { font-size: 13px; font-weight: 550; }
      #open { padding: 0 9px 0 12px; font-weight: 400; text-align: left; }
      #open svg { color: var(--hc-muted); }
      .stack { height: 70dvh; }
      .grid { --column: 140px; gap: 10px; }
    `],d([b()],$e.prototype,"label",2),d([b()],$e.prototype,"placeholder",2),d([b()],$e.prototype,"value",2),d([b({attribute:!1})],$e.prototype,"set",2),d([b({type:Boolean})],$e.prototype,"faces",2),d([b({type:Boolean})],$e.prototype,"disabled",2),d([v()],$e.prototype,"search",2),$e=d([g("hc-effect-picker")],$e);var mn={image:{label:"Picture",icon:Bt},animation:{label:"Animation",icon:br},video:{label:"Video",icon:Dr},stream:{label:"Stream",icon:qi},camera:{label:"Camera",icon:Wi}};function Et(s){return s.query("list_assets").value?.assets}function Ci(s,i){return Et(s)?.find(e=>e.id===i)}function Bc(s){let i=Math.max(Math.round(s),1);return`${Math.floor(i/60)}:${String(i%60).padStart(2,"0")}`}function Ti({kind:s,width:i,height:e,duration_s:t,origin:n,entity_id:r}){let o=i&&`${i} \xD7 ${e}`;return ce(mn[s].label,n??r??(t?Bc(t):o))}var Mi=(s,i)=>{let e=s._$AN;if(e===void 0)return!1;for(let t of e)t._$AO?.(i,!1),Mi(t,i);return!0},ws=s=>{let i,e;do{if((i=s._$AM)===void 0)break;e=i._$AN,e.delete(s),s=i}while(e?.size===0)},qo=s=>{for(let i;i=s._$AM;s=i){let e=i._$AN;if(e===void 0)i._$AN=e=new Set;else if(e.has(s))break;e.add(s),jc(i)}};function Fc(s){this._$AN!==void 0?(ws(this),this._$AM=s,qo(this)):this._$AM=s}function Xc(s,i=!1,e=0){let t=this._$AH,n=this._$AN;if(n!==void 0&&n.size!==0)if(i)if(Array.isArray(t))for(let r=e;r<t.length;r++)Mi(t[r],!1),ws(t[r]);else t!=null&&(Mi(t,!1),ws(t));else Mi(this,s)}var jc=s=>{s.type==Mt.CHILD&&(s._$AP??=Xc,s._$AQ??=Fc)},Qt=class extends rt{constructor(){super(...arguments),this._$AN=void 0}_$AT(i,e,t){super._$AT(i,e,t),qo(this),this.isConnected=i._$AU}_$AO(i,e=!0){i!==this.isConnected&&(this.isConnected=i,i?this.reconnected?.():this.disconnected?.()),e&&(Mi(this,i),ws(this))}setValue(i){if(Wn(this._$Ct))this._$Ct._$AI(i,this);else{let e=[...this._$Ct._$AH];e[this._$Ci]=i,this._$Ct._$AI(e,this,0)}}disconnected(){}reconnected(){}};var ks=class{constructor(i){this.G=i}disconnect(){this.G=void 0}reconnect(i){this.G=i}deref(){return this.G}},Ss=class{constructor(){this.Y=void 0,this.Z=void 0}get(){return this.Y}pause(){this.Y??=new Promise(i=>this.Z=i)}resume(){this.Z?.(),this.Y=this.Z=void 0}};var Go=s=>!Gn(s)&&typeof s.then=="function",Wo=1073741823,un=class extends Qt{constructor(){super(...arguments),this._$Cwt=Wo,this._$Cbt=[],this._$CK=new ks(this),this._$CX=new Ss}render(...i){return i.find(e=>!Go(e))??Pe}update(i,e){let t=this._$Cbt,n=t.length;this._$Cbt=e;let r=this._$CK,o=this._$CX;this.isConnected||this.disconnected();for(let a=0;a<e.length&&!(a>this._$Cwt);a++){let l=e[a];if(!Go(l))return this._$Cwt=a,l;a<n&&l===t[a]||(this._$Cwt=Wo,n=0,Promise.resolve(l).then(async p=>{for(;o.get();)await o.get();let h=r.deref();if(h!==void 0){let u=h._$Cbt.indexOf(l);u>-1&&u<h._$Cwt&&(h._$Cwt=u,h.setValue(p))}}))}return Pe}disconnected(){this._$CK.disconnect(),this._$CX.pause()}reconnected(){this._$CK.reconnect(this),this._$CX.resume()}},Zo=ke(un);var fn=new Map,Yo=Promise.resolve();function Uc(s,i){let e=`${s.session} ${i}`,t=fn.get(e)??Yo.then(()=>s.call("get_asset_picture",{asset:i})).then(({data:n})=>`data:image/webp;base64,${n}`).catch(()=>{});return fn.has(e)||(Yo=t),fn.set(e,t),t}var Vt=class extends x{constructor(){super(...arguments);this.asset=""}render(){let e=Ci(this.engine,this.asset),t=w(mn[e?.kind??"image"].icon);if(!e||e.kind==="camera")return t;let n=Math.max(e.width??0,e.height??0)<=128,r=Uc(this.engine,e.id).then(o=>o?c`<img alt="" class=${n?"art":""} src=${o} />`:t);return Zo(r,t)}};Vt.styles=[_,y`
      :host { position: relative; display: grid; place-items: center; overflow: hidden; color: #8d8d9c; background: var(--hc-night); }
      img { position: absolute; width: 100%; height: 100%; object-fit: var(--fit, cover); }
      .art { image-rendering: pixelated; }
      svg.icon { width: min(50%, 40px); height: auto; }
    `],d([b()],Vt.prototype,"asset",2),Vt=d([g("hc-asset-picture")],Vt);var _t=class extends x{constructor(){super(...arguments);this.isOpen=!1}choose(e){this.isOpen=!1,this.add(e)}async addPage(){this.isOpen=!1;let t=await q(this,{heading:"Show a web page",action:"Add",field:{label:"Address",value:"https://"}});t&&this.add({url:t},"set_web_layer")}render(){return c`
      <button @click=${()=>this.isOpen=!0}>${w(Bt)}Add media</button>
      ${this.isOpen?this.renderDialog():m}`}renderDialog(){let e=Et(this.engine),t=this.engine.can("admin"),n=this.ask("get_status")?.inputs.screen==="enabled",r=e?.map(o=>c`
        <button class="entry quiet" @click=${()=>this.choose({asset:o.id})}>
          <hc-asset-picture asset=${o.id}></hc-asset-picture>${A(o.name,Ti(o))}
        </button>`);return c`
      <hc-dialog heading="Add media" @close=${()=>this.isOpen=!1}>
        <div class="stack">${e?.length===0?c`<p class="empty">There are no pictures or videos yet.</p>`:r}</div>
        <button slot="actions" ?hidden=${!n} @click=${()=>this.choose({screen_region:{}})}>${w(is)}The screen</button>
        <button slot="actions" ?hidden=${!t} @click=${this.addPage}>${w(ps)}A web page</button>
        <button slot="actions" ?hidden=${!t} @click=${()=>R("media")}>Upload…</button>
      </hc-dialog>`}};_t.styles=[O,y`
      .stack { gap: 2px; margin: 0 -10px; }
      hc-asset-picture { flex: none; width: 72px; height: 45px; border-radius: 8px; }
    `],d([b({attribute:!1})],_t.prototype,"add",2),d([v()],_t.prototype,"isOpen",2),_t=d([g("hc-add-media")],_t);var Jc={loop:"Start again",ping_pong:"Go back and forth",none:"Stop"},Kc={live:"Follow the page",snapshot:"Take one picture"},Hc={x:"Left",y:"Top",width:"Part's width",height:"Part's height"};function qc(s,i){return c`
    <hc-switch label="Play" .value=${s.auto_play} .set=${e=>i({auto_play:e})}></hc-switch>
    <hc-slider label="Speed" min="0" max="4" step="0.05" unit="×" .value=${s.speed} .set=${e=>i({speed:e})}></hc-slider>
    <div class="pair">
      <hc-select label="At the end" .options=${B(Jc)} .value=${s.loop_mode} .set=${e=>i({loop_mode:e})}></hc-select>
      ${G("Start at (seconds)",s.start_offset_secs,e=>i({start_offset_secs:e}))}
    </div>`}function Qo(s,i,e=!1){let t=Object.entries(Hc).map(([n,r])=>{let[o,a]=n.length===1?[0,98]:[2,100];return c`<hc-slider label=${r} min=${o} max=${a} step="1" unit="%" ?disabled=${e}
      .value=${Math.round(Number(s[n])*100)}
      .set=${l=>i({...s,[n]:l/100})}></hc-slider>`});return c`<div class="pair">${t}</div>`}var Vo={media:{name:({asset_id:s},i)=>Ci(i,s)?.name??"Media",picture:({asset_id:s})=>c`<hc-asset-picture class="emblem" asset=${`${s}`}></hc-asset-picture>`,adder:s=>c`<hc-add-media .add=${s}></hc-add-media>`,editor({asset_id:s,playback:i},e,t){let n=Et(t),r=Ci(t,s),o=n?.map(({id:l,name:p})=>({value:l,label:p}))??[],a=r?.kind==="animation"||r?.kind==="video";return c`
        <hc-select label="Media" .options=${o} .value=${s} .set=${l=>e({asset:l})}></hc-select>
        ${U(n&&!r?"What this layer showed has been deleted.":r?.problem)}
        ${a?qc(i,l=>e({playback:l})):m}`}},screen_region:{name:()=>"Screen",picture:()=>J(is),adder:()=>m,editor:({viewport:s},i)=>Qo(s,e=>i({screen_region:e}))},web_viewport:{name:({url:s})=>`${s}`.replace(/^.*\/\//,""),picture:()=>J(ps),adder:()=>m,editor({url:s,viewport:i,render:e},t,n){let r=a=>t(a,"set_web_layer"),o=!n.can("admin");return c`
        ${U(n.lights?.output.media_problems[`${s}`])}
        <div class="pair">
          <hc-text label="Address" placeholder="${s}/…" ?disabled=${o} .set=${a=>a&&r({url:a})}></hc-text>
          <hc-select label="Updates" .options=${B(Kc)} .value=${e} ?disabled=${o} .set=${a=>r({render:a})}></hc-select>
        </div>
        ${Qo(i,a=>r({viewport:a}),o)}`}}};var ei={effect:{name:({effect_id:s=""},i)=>je(i,s)?.name??s,picture:({effect_id:s=""})=>c`<hc-thumbnail class="emblem" effect=${s}></hc-thumbnail>`,adder:s=>c`<hc-effect-picker class="grow" placeholder="Add an effect" .set=${i=>s({effect:i})}></hc-effect-picker>`,editor({effect_id:s,controls:i,control_bindings:e={}},t,n){let r=je(n,s),o=r?.controls.map(({id:a})=>a).filter(a=>!e[a]);return c`
        <hc-effect-picker label="Effect" .value=${s} .set=${a=>a===s||t({effect:a})}></hc-effect-picker>
        <hc-controls .effect=${r} .values=${i} .only=${o}
          .set=${(a,l)=>t({controls:{[a]:l}})}></hc-controls>`}},color_fill:{name:()=>"Colour",picture:({rgba:s=[]})=>c`<span class="emblem" style="background: ${Ze(s)}"></span>`,adder:s=>c`<button @click=${()=>s({color:"#ff8a3d",opacity:.5})}>${w(_r)}Add a colour</button>`,editor:({rgba:s=[]},i)=>c`<hc-color label="Colour" .value=${Ze(s)} .set=${e=>i({color:e})}></hc-color>`},...Vo};function Es({name:s,source:i},e){return s??ei[i.type]?.name(i,e)??"Layer"}var gn={alpha:"Normal",replace:"Replace",add:"Add",screen:"Screen",multiply:"Multiply",overlay:"Overlay",soft_light:"Soft light",color_dodge:"Colour dodge",difference:"Difference",tint:"Tint",luma_reveal:"Reveal where bright"},Gc=["cover","contain","stretch","tile","mirror"],Wc=["brightness","saturation","hue_shift","contrast","tint_strength"],Zc={anchor:{x:.5,y:.5},scale:[1,1],rotation:0,fit:"cover"},Yc={brightness:1,saturation:1,hue_shift:0,contrast:0,tint_strength:0},Ot=class extends x{constructor(){super(...arguments);this.change=(e,t="update_layer")=>this.edit(t,e)}async rename(e){let{edit:t}=this,r=await q(this,{heading:"Rename layer",action:"Rename",field:{label:"Name",value:e}});r&&await t("update_layer",{name:r})}async discard(e){let{edit:t}=this,n={heading:`Remove the layer ${e}?`,action:"Remove",danger:!0};await C(this,n)&&await t("remove_layer")}slider(e,t,n){let{label:r,min:o,max:a,unit:l,factor:p}=xs[e],h=this.layer.bindings?.some(({target:u})=>u===e)??!1;return c`<hc-slider label=${h?`${r} (bound)`:r} min=${o} max=${a} step="1" unit=${l} ?disabled=${h}
      .value=${Math.round(Number(t)*p)} .set=${u=>n(u/p)}></hc-slider>`}render(){let{source:e,blend:t,opacity:n}=this.layer,r=Es(this.layer,this.engine);return c`
      <section class="card list">
        <div class="stack">
          <div class="row">
            <h2 class="grow truncate">${r}</h2>
            ${E(Te,"Rename layer",()=>this.rename(r))}
            ${E(de,"Remove layer",()=>this.discard(r))}
          </div>
          <div class="pair">
            <hc-select label="Blend" .options=${B(gn)} .value=${t} .set=${o=>this.change({blend:o})}></hc-select>
            ${this.slider("opacity",n,o=>this.change({opacity:o}))}
          </div>
        </div>
        <div class="stack">${ei[e.type]?.editor(e,this.change,this.engine)}</div>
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
          <hc-select label="Fit" .options=${B(Gc)} .value=${r} .set=${a=>o({fit:a})}></hc-select>
        </div>
        <button aria-label="Reset transform" @click=${()=>o(Zc)}>Reset</button>
      </div>`}renderAdjust(){let{adjust:e}=this.layer,t=n=>this.change({adjust:n});return c`
      <div class="stack">
        <div class="pair">
          ${Wc.map(n=>this.slider(n,e[n],r=>t({[n]:r})))}
          <hc-color label="Tint" .value=${Ze(e.tint)} .set=${n=>t({tint:[...Ro(n),1]})}></hc-color>
        </div>
        <button aria-label="Reset adjustments" @click=${()=>t(Yc)}>Reset</button>
      </div>`}};Ot.styles=[O,y`
      .list > .stack { padding-block: 16px; }
      .list > .stack:first-child { padding-top: 0; }
      .pair { grid-template-columns: 1fr 1fr; align-items: end; }
      details button { align-self: flex-end; }
    `],d([b({attribute:!1})],Ot.prototype,"layer",2),d([b({attribute:!1})],Ot.prototype,"edit",2),Ot=d([g("hc-layer-editor")],Ot);function vn({name:s,segment:i,first:e,last:t}){return e===void 0?s:`${s} (${i??`${e} to ${t}`})`}function ea(s,i,e,t){return s.members.filter(({device_id:n})=>n===i).map(({first:n=0,last:r=1/0})=>Math.min(r+1,e+t)-Math.max(n,e)).reduce((n,r)=>n+Math.max(r,0),0)}var ze=class extends x{constructor(){super(...arguments);this.zones=[];this.search="";this.range={device:"",first:0,last:19}}assign(e,t){let n=[e],r=this.zones.find(({role:o})=>o==="primary");return!t&&this.zone.id===r?.id?this.edit("unassign_leds",{members:n}):this.edit("assign_leds",{zone:t?this.zone.id:r?.id,members:n})}renderChoice(e,t,n,r){let o=ea(this.zone,t.device,n,r),a=this.zones.filter(l=>l.id!==this.zone.id&&l.role==="custom"&&ea(l,t.device,n,r));return c`
      <label class="item ${t.segment?"segment":""}">
        <input type="checkbox" .checked=${o===r} .indeterminate=${Ee(o>0&&o<r)}
          @change=${l=>this.assign(t,l.target.checked)} />
        ${A(e,ce(z(r,"LED"),...a.map(l=>`in ${l.name}`)))}
      </label>`}render(){let t=(this.ask("get_devices")?.devices??[]).filter(({led_count:o})=>o).sort(Se),n=t.filter(({name:o})=>Y(this.search,o)).map(({id:o,name:a,led_count:l,segment_list:p})=>[this.renderChoice(a,{device:o},0,l),(p.length>1?p:[]).map(h=>this.renderChoice(h.name,{device:o,segment:h.name},h.start,h.count))]),r=()=>this.dispatchEvent(new Event("close"));return c`
      <hc-dialog heading="LEDs of ${this.zone.name}" @close=${r}>
        <div class="stack">
          ${be("Search devices",this.search,o=>this.search=o)}
          <div class="stack choices">${n.length?n:c`<p class="empty">No device matches.</p>`}</div>
          <details><summary>Part of a device</summary>${this.renderRanges(t)}</details>
        </div>
        <button slot="actions" class="primary" @click=${r}>Done</button>
      </hc-dialog>`}renderRanges(e){let t=r=>o=>this.range={...this.range,[r]:o},n=this.zone.members.map(r=>{let{device_id:o,segment:a,first:l,last:p}=r;if(a||l===void 0)return m;let h=vn(r);return c`<div class="row">${A(h)}${E(le,`Take out ${h}`,()=>this.assign({device:o,first:l,last:p},!1))}</div>`});return c`
      <div class="stack">
        ${n}
        <hc-select label="Device" .options=${e.map(({id:r,name:o})=>({value:r,label:o}))} .value=${this.range.device} .set=${t("device")}></hc-select>
        <div class="pair">
          ${G("First LED, from 0",this.range.first,t("first"))}${G("Last LED",this.range.last,t("last"))}
        </div>
        <button ?disabled=${!this.range.device} @click=${()=>this.assign(this.range,!0)}>Add these LEDs</button>
      </div>`}};ze.styles=[O,y`
      :host { display: contents; }
      .choices { max-height: 44dvh; padding: 4px; gap: 10px; overflow: auto; }
      label { cursor: pointer; }
      label input { flex: none; width: 18px; height: 18px; margin: 0; }
      .segment { padding-left: 30px; }
    `],d([b({attribute:!1})],ze.prototype,"zone",2),d([b({attribute:!1})],ze.prototype,"zones",2),d([b({attribute:!1})],ze.prototype,"edit",2),d([v()],ze.prototype,"search",2),d([v()],ze.prototype,"range",2),ze=d([g("hc-zone-members")],ze);var ta=6,tt=class extends x{constructor(){super(...arguments);this.place=1/0;this.isAssigning=!1;this.copiedIds={};this.edit=async(e,t={})=>{if(!this.scene?.is_default){let o=await this.act("leave_scene");if(!o)return;Object.assign(this.copiedIds,o.ids);let a=this.lights.output.activation.count;o.left&&(this.origin={id:o.left.id,activation:a})}let[n,r]=[t.zone,t.layer].map(o=>this.copiedIds[`${o}`]??o);return this.act(e,{...t,zone:n,layer:r})}}get scene(){return this.ask("get_scene")}showZone(e){this.zoneId=e,this.place=1/0}async createZone(){let n=await q(this,{heading:"New zone",text:"A zone is a set of LEDs with a look of its own.",action:"Create",field:{label:"Zone name"}}),r=n&&await this.edit("create_zone",{name:n});r&&(this.showZone(r.zone.id),this.isAssigning=!0)}async renameZone({id:e,name:t}){let r=await q(this,{heading:"Rename zone",action:"Rename",field:{label:"Zone name",value:t}});r&&await this.edit("update_zone",{zone:e,name:r})}async deleteZone({id:e,name:t}){let n=`Delete the zone ${t}?`;await C(this,{heading:n,text:"Its layers are deleted, and its LEDs go back to Primary. Saved scenes keep theirs.",action:"Delete",danger:!0})&&await this.edit("delete_zone",{zone:e})}render(){let{scene:e}=this,t=e?.zones.filter(({role:u})=>u!=="display")??[],n=t.find(({id:u})=>u===this.zoneId)??t[0];if(!e||!n)return m;let r=Math.min(this.place,n.layers.length-1),o=n.layers[r],a=this.engine.can("admin"),p=e.is_default&&this.origin?.activation===this.lights.output.activation.count?this.lights.scenes[this.origin?.id??""]:void 0,h=(u,$)=>this.edit(u,{zone:n.id,layer:o?.id,...$});return c`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Layers</h1>
          ${a&&p?c`<button @click=${()=>$s(this,p.name)}><span class="truncate">Save over ${p.name}</span></button>`:m}
          <button class="primary" ?hidden=${!a} @click=${()=>Zt(this)}>Save as scene</button>
        </header>
        <p class="muted truncate subtitle">${e.is_default?p?`A copy of ${p.name}, which stays as it was saved.`:"What is showing now.":`Changes go to a copy, not to ${e.name}.`}</p>
        ${this.renderNotices()}
        <nav class="row wrap" aria-label="Zones">
          ${t.map(u=>c`<button class="chip" aria-pressed=${u===n} @click=${()=>this.showZone(u.id)}><span class="truncate">${u.name}</span></button>`)}
          <button class="chip quiet" ?hidden=${!a} @click=${this.createZone}>${w(I)}New zone</button>
        </nav>
        <div class="columns">
          <div class="stack in-view">
            ${Object.keys(this.lights.devices).length?c`<hc-room></hc-room>`:m}
            ${this.renderStack(n,r)}
          </div>
          <div class="stack">
            ${o&&se(`${n.name} ${r}`,c`<hc-layer-editor .layer=${o} .edit=${h}></hc-layer-editor>`)}
            ${a?se(n.name,this.renderZone(n)):m}
          </div>
        </div>
      </div>
      ${this.isAssigning&&n.id===(this.zoneId??n.id)?c`<hc-zone-members .zone=${n} .zones=${t} .edit=${this.edit} @close=${()=>this.isAssigning=!1}></hc-zone-members>`:m}`}renderNotices(){let{playlist:e,hidden_devices:t=[]}=this.ask("get_status")??{},n=t.filter(({reason:a})=>a==="covered"),r={lights:n.map(({id:a})=>({device:a,effect:"Follow scene"}))},o=(a,l,p,h)=>c`<div class="notice warning row"><p class="grow">${a}</p><button @click=${()=>this.act(p,h)}>${l}</button></div>`;return[e?o(`The playlist ${e.name} will replace this look.`,"Stop it","stop_playlist"):m,this.lights.output.light.on?m:o("The lights are off.","Turn on","set_light",{on:!0}),n.length?o(`A look of its own hides these layers on ${ia(n.map(({name:a})=>a))}.`,"Show layers","set_lights",r):m]}renderStack({id:e,layers:t},n){let r=async(a,l="add_layer")=>{await this.edit(l,{zone:e,...a})&&(this.place=1/0)},o=(a,l)=>{let{source:p,enabled:h,blend:u,opacity:$,bindings:k=[]}=a,S=Es(a,this.engine),M=ue=>this.edit("update_layer",{zone:e,layer:a.id,...ue}),ie=async ue=>{await M({index:l-ue})&&(this.place=l-ue)},W=k.length+Object.keys(p.control_bindings??{}).length,Xe=ce(h?gn[u]:"Hidden",`${Math.round($*100)}%`,W&&z(W,"binding"));return c`
        <div class="row layer ${h?"":"hidden"}" role="listitem" aria-label=${S} aria-current=${l===n}>
          <button class="entry bare grow" @click=${()=>this.place=l}>${ei[p.type]?.picture(p)}${A(S,Xe)}</button>
          ${t.length>1?fs(t.length-1-l,t.length,ie):m}
          ${E(h?Qi:Yi,h?"Hide":"Show",()=>M({enabled:!h}))}
        </div>`};return c`
      <section class="card stack">
        ${t.length?m:Ne(ts,"This zone is dark","Add an effect or a colour. Stack more on top, and blend them.")}
        <div role="list" aria-label="Layers, from the top" ?hidden=${!t.length}>${t.map(o).reverse()}</div>
        <div class="row wrap">${Object.values(ei).map(a=>a.adder(r))}</div>
      </section>`}renderZone(e){let t=r=>this.edit("update_zone",{zone:e.id,...r}),n=()=>{this.zoneId=e.role==="custom"?e.id:void 0,this.isAssigning=!0};return c`
      <section class="card stack" aria-label="Zone">
        <div class="row">
          <h2 class="grow truncate">Zone: ${e.name}</h2>
          ${e.role==="custom"?[E(Te,"Rename zone",()=>this.renameZone(e)),E(de,"Delete zone",()=>this.deleteZone(e))]:m}
          <hc-switch title="Zone on" .value=${e.enabled} .set=${r=>t({enabled:r})}></hc-switch>
        </div>
        <hc-slider label="Zone brightness" .value=${e.brightness} .set=${r=>t({brightness:r})}></hc-slider>
        <div class="item">
          <p class="grow muted">${ia(e.members.map(vn))||"No LEDs yet"}</p>
          <button @click=${n}>Choose LEDs</button>
        </div>
      </section>`}};tt.styles=[O,y`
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
      hc-effect-picker { min-width: 140px; }
    `],d([v()],tt.prototype,"zoneId",2),d([v()],tt.prototype,"place",2),d([v()],tt.prototype,"isAssigning",2),d([v()],tt.prototype,"origin",2),tt=d([g("hc-layers-view")],tt);function ia(s){let i=s.length-ta;return s.slice(0,ta).join(", ")+(i>0?` and ${i} more`:"")}var yn=new WeakMap,sa=ke(class extends Qt{render(s){return m}update(s,[i]){let e=i!==this.G;return e&&this.rt(void 0),(e||this.lt!==this.ct)&&(this.G=i,this.ht=s.options?.host,this.rt(this.ct=s.element)),m}rt(s){if(this.G!==void 0)if(this.isConnected||(s=void 0),typeof this.G=="function"){let i=this.ht??globalThis,e=yn.get(i);e===void 0&&(e=new WeakMap,yn.set(i,e)),e.get(this.G)!==void 0&&this.G.call(this.ht,void 0),e.set(this.G,s),s!==void 0&&this.G.call(this.ht,s)}else this.G.value=s}get lt(){return typeof this.G=="function"?yn.get(this.ht??globalThis)?.get(this.G):this.G?.value}disconnected(){this.lt===this.ct&&this.rt(void 0)}reconnected(){this.rt(this.ct)}});var Ri=class extends x{render(){return c`
      <div class="leds"><hc-thumbnail effect="plasma"></hc-thumbnail></div>
      <h1>No lights yet</h1>
      ${this.engine.can("admin")?this.renderWays():c`<p class="muted">An administrator can add them.</p>`}`}renderWays(){let i=Object.keys(this.lights.found).length;return c`
      <p class="muted">${i?`${z(i,"device")} found, ready to add.`:"Add a strip, a bulb or a keyboard, or look around first with virtual ones."}</p>
      <div class="row wrap">
        <button class="primary" @click=${()=>R("devices")}>${w(I)}Add a device</button>
        <button @click=${()=>this.act("add_demo_room")}>${w(os)}Try the demo room</button>
        <button @click=${()=>R("import")}>${w(Vi)}Import a set-up</button>
      </div>`}};Ri.styles=[_,y`
      :host { display: flex; flex-direction: column; align-items: center; gap: 12px; padding: 12vh 20px 40px; text-align: center; }
      .leds { margin-bottom: 16px; padding: 16px; border-radius: 24px; background: var(--hc-night); }
      hc-thumbnail { width: 288px; mask: radial-gradient(circle, #000 5px, transparent 6px) 0 0 / 16px 16px; }
      .row { justify-content: center; margin-top: 10px; }
    `],Ri=d([g("hc-welcome")],Ri);var P={x:640,y:480},it=["x","y"],ve=Math.PI/180,f=(s,i=s)=>({x:s,y:i}),N=(s,i)=>f(s.x+i.x,s.y+i.y),F=(s,i)=>f(s.x-i.x,s.y-i.y),X=(s,i)=>f(s.x*i.x,s.y*i.y),xe=(s,i)=>f(s.x/i.x,s.y/i.y),ne=(s,i,e=.5)=>N(s,X(F(i,s),f(e))),j=(s,i)=>Math.hypot(s.x-i.x,s.y-i.y),te=(s,i)=>Math.atan2(i.y-s.y,i.x-s.x),ee=(s,i,e)=>Math.min(Math.max(s,i),e),ti=s=>f(ee(s.x,0,P.x),ee(s.y,0,P.y));function ge({x:s,y:i},e){let[t,n]=[Math.cos(e),Math.sin(e)];return f(s*t-i*n,s*n+i*t)}function Q(s,i){return N(s.centre,ge(X(F(i,f(.5)),s.size),s.angle))}var bn=[f(0,0),f(1,0),f(1,1),f(0,1)];function Ni(s){return bn.map(i=>Q(s,i))}function V(s){let[i,e]=[f(1/0),f(-1/0)];for(let t of s)for(let n of it)i[n]=Math.min(i[n],t[n]),e[n]=Math.max(e[n],t[n]);return{centre:ne(i,e),size:F(e,i),angle:0}}function ii(s,i,e=0){let t=ge(F(i,s.centre),-s.angle);return it.every(n=>Math.abs(t[n])<=s.size[n]/2+e)}function Ii(s){return s.slice(1).map((i,e)=>[s[e],i])}function Be(s,i){let e=[-1,1/0];return s.forEach((t,n)=>{let r=i(t);r<e[1]&&(e=[n,r])}),e}function _s(s,[i,e]){let t=ge(F(s,i),-te(i,e));return Math.hypot(t.x-ee(t.x,0,j(i,e)),t.y)}function At(s){return i=>N(i,s)}function Pt(s,i){return e=>N(i,ge(F(e,i),s))}function gt(s,i,e=0){return t=>N(i,ge(X(ge(F(t,i),-e),s),e))}var xn=["top_left","top_right","bottom_right","bottom_left"],Di=["top","right","bottom","left"],As=256,Os=16,$n=64;function T(s){switch(s.type){case"matrix":return s.width*s.height;case"perimeter_loop":return s.top+s.right+s.bottom+s.left;case"concentric_rings":return s.rings.reduce((i,e)=>i+e.count,0);case"custom":return s.positions.length;case"point":return 1;default:return s.count}}var si=(s,i)=>Array.from({length:s},(e,t)=>i(t));function na(s,i){let e=s.start_angle+i*Math.PI*(s.direction==="clockwise"?2:-2);return f(.5+Math.cos(e)*s.radius/2,.5+Math.sin(e)*s.radius/2)}function Qc(s){return si((s.length-1)*Os+1,i=>{let[e,t]=[Math.floor(i/Os),i%Os/Os],n=[((2-t)*t-1)*t,(3*t-5)*t*t+2,((4-3*t)*t+1)*t,(t-1)*t*t],r=f(0);return n.forEach((o,a)=>{let l=s[Math.min(Math.max(e+a-1,0),s.length-1)];r.x+=l.x*o/2,r.y+=l.y*o/2}),r})}function Vc(s){let i=xn.indexOf(s.start_corner),e=s.direction==="clockwise",t=0;return si(5,n=>{let r=(i+(e?n:4-n))%4;return n&&(t+=s[Di[e?(r+3)%4:r]??"top"]),{at:bn[r],led:t}})}function Ps(s,i){switch(s.type){case"strip":{let e=s.direction.includes("left")?[f(0,.5),f(1,.5)]:[f(.5,0),f(.5,1)];return/^(right|bottom)/.test(s.direction)&&e.reverse(),e.map((t,n)=>({at:t,led:n*s.count}))}case"path":{let e=s.smooth?Qc(s.corners):s.corners,t=0,n=e.map((r,o)=>(t+=j(X(r,i),X(e[o-1]??r,i)),t));return e.map((r,o)=>({at:r,led:(n[o]??0)/(t||1)*s.count}))}case"ring":return si($n+1,e=>({at:na(s,e/$n-.5/(s.count||1)),led:e/$n*s.count}));case"perimeter_loop":return Vc(s);default:return}}function wn(s,i){let e=Ii(s).filter(([n,r])=>r.led>n.led),t=0;return i.map(n=>{for(;t<e.length-1&&(e[t]?.[1].led??0)<n;)t++;let[r,o]=e[t]??[];return!r||!o?s[0]?.at:ne(r.at,o.at,(n-r.led)/(o.led-r.led))})}function kn(s,i){switch(s.type){case"matrix":return si(T(s),e=>{let t=Math.floor(e/s.width),[n,r]=[(e%s.width+.5)/s.width,(t+.5)/s.height],o=(s.serpentine&&t%2===1)!==s.start_corner.includes("right");return f(o?1-n:n,s.start_corner.includes("bottom")?1-r:r)});case"ring":return si(s.count,e=>na(s,e/s.count));case"concentric_rings":return s.rings.flatMap(e=>kn(e,i));case"custom":return s.positions;case"point":return[f(.5)];default:return wn(Ps(s,i)??[],si(T(s),e=>e+.5))}}function ra(s,i){let[e,t]=i==="x"?["left","right"]:["top","bottom"],n=l=>l.replace(/left|right|top|bottom/g,p=>({[e]:t,[t]:e})[p]??p),r=l=>({...l,[i]:1-l[i]}),o=l=>l==="clockwise"?"counter_clockwise":"clockwise",a=l=>({...l,start_angle:((i==="x"?Math.PI:0)-l.start_angle)%(2*Math.PI),direction:o(l.direction)});switch(s.type){case"strip":return{...s,direction:n(s.direction)};case"path":return{...s,corners:s.corners.map(r)};case"custom":return{...s,positions:s.positions.map(r)};case"matrix":return{...s,start_corner:n(s.start_corner)};case"ring":return a(s);case"concentric_rings":return{...s,rings:s.rings.map(a)};case"perimeter_loop":{let l={[e]:s[t],[t]:s[e]},p=n(s.start_corner);return{...s,...l,start_corner:p,direction:o(s.direction)}}default:return s}}var Sn=12,oa=4;function ni(s){let i=new WeakMap;return e=>(i.has(e)||i.set(e,s(e)),i.get(e))}var ye=ni(s=>({centre:X(s.position,P),size:X(s.size,P),angle:s.rotation})),me=ni(s=>{let i=ye(s),e=kn(s.topology,i.size).map(t=>Q(i,t));return s.reversed?e.reverse():e}),we=ni(s=>{let[i,e]=[ye(s),T(s.topology)],t=Ps(s.topology,i.size)?.map(({at:n,led:r})=>({at:Q(i,n),led:s.reversed?e-r:r}));return s.reversed?t?.reverse():t}),re=ni(s=>we(s)?.map(({at:i})=>i)??Ni(ye(s))),ri=ni(s=>V(re(s)));function En({x:s,y:i}){let e=t=>Math.round(ee(t,0,1)*1e5)/1e5;return f(e(s),e(i))}function oi(s,{centre:i,size:e,angle:t}){return{...s,position:En(xe(i,P)),size:En(xe(f(Math.max(e.x,oa),Math.max(e.y,oa)),P)),rotation:Math.round(Math.atan2(Math.sin(t),Math.cos(t))*1e6)/1e6+0}}function ai(s,i){let e=ye(s),t=i(e.centre),n=h=>i(N(e.centre,ge(h,e.angle))),[r,o]=[n(f(1,0)),n(f(0,1))],a=X(e.size,f(j(t,r),j(t,o))),l=te(t,r),{topology:p}=s;if(Math.sin(te(t,o)-l)<0){let h=Math.cos(l)<0;p=ra(p,h?"x":"y"),h&&(l+=Math.PI)}return oi({...s,topology:p},{centre:t,size:a,angle:l})}function ci(s,i,e,t){let n={type:"strip",count:t,direction:"left_to_right"},r=f(j(i,e),Sn),{centre:o}=V([i,e]);return oi({...s,topology:n},{centre:o,size:r,angle:te(i,e)})}function aa(s,i,e){let t=i.map(ti),n=V(t),r=f(Math.max(n.size.x,Sn),Math.max(n.size.y,Sn)),o=t.map(a=>En(N(xe(F(a,n.centre),r),f(.5))));return oi({...s,topology:e(o)},{...n,size:r})}function Cs(s,i,e,t=!1){let[n,r,o]=i;return n&&r&&!o?ci(s,ti(n),ti(r),e):aa(s,i,a=>({type:"path",count:e,corners:a,smooth:t}))}function Li(s,i){return aa(s,i,e=>({type:"custom",positions:e}))}var D=ni(s=>{let[i,e]=[s.topology,ye(s)],t=n=>n.map(r=>Q(e,r));return i.type==="path"?t(i.corners):i.type==="custom"?t(i.positions):i.type!=="strip"?[]:t(Ps(i,e.size)?.map(({at:n})=>n)??[])});function li(s,i){let e=s.topology;return e.type==="custom"?Li(s,i):Cs(s,i,T(e),e.type==="path"&&e.smooth)}var zi=2e4,Ms=256,el=10,ca=1;function _n(s){return Array.from({length:s},(i,e)=>e+1).filter(i=>s%i===0)}function la(s,i){let[e,t]=[ye(s),T(s.topology)],n=Math.min(e.size.x,e.size.y)<30,r=Math.max(e.size.x,e.size.y),o=ee(n?r/3:r,60,P.y),a=(p,h)=>oi({...s,topology:p},{...e,size:h,angle:n?0:e.angle}),l={start_corner:"top_left",direction:"clockwise"};switch(i){case"strip":return ci(s,Q(e,f(0,.5)),Q(e,f(1,.5)),t);case"custom":return Li(s,di(s,me(s)));case"ring":{let p={count:t,start_angle:-Math.PI/2,direction:"clockwise",radius:1};return a({type:i,...p},f(o))}case"matrix":{let p=_n(t).findLast(u=>u*u<=t)??1,h={width:t/p,height:p,serpentine:!1,start_corner:"top_left"};return a({type:i,...h},f(o,o*p/h.width))}case"perimeter_loop":{let p=Math.round(t*9/50),h=Math.ceil(t/2-p),u={top:h,right:p,bottom:t-h-2*p,left:p};return a({type:i,...u,...l},f(o,o*9/16))}}}function da(s,i){let[e,t]=[ye(s),s.topology];if(t.type!=="matrix")return s;let n=T(t)/i,r=Math.sqrt(e.size.x*e.size.y/T(t)),o=Math.min(r,P.x/n,P.y/i),a={...t,width:n,height:i};return oi({...s,topology:a},{...e,size:f(n*o,i*o)})}function pa(s,i,e){let t={...s,[i]:ee(Math.round(e),0,T(s))};for(let n of Di.toReversed().filter(r=>r!==i))t[n]=Math.max(t[n]+T(s)-T(t),0);return t}function di(s,i){return s.reversed?i.toReversed():i}function Ts({topology:s}){return s.type==="ring"||s.type==="path"&&s.smooth}function tl(s,i,e){let[t,n]=[we(s),e-i];if(!t)return Li(s,di(s,me(s).slice(i,e)));let r=Math.max(el,D(s).length),o=Ts(s)?Array.from({length:r-2},(l,p)=>i+n*(p+1)/(r-1)):t.map(({led:l})=>l).filter(l=>l>i+.01&&l<e-.01),a=wn(t,[i+1e-9,...new Set(o),e]);return Cs(s,di(s,a),n,Ts(s))}function ha(s,i){let e=[...i,T(s.topology)];return e.map((t,n)=>tl(s,e[n-1]??0,t))}function ma(s){let i=Ts(s)?[]:(we(s)??[]).map(({led:e})=>Math.round(e));return[...new Set(i)].filter(e=>e>0&&e<T(s.topology))}function ua(s){let i={...s[0],reversed:s.every(r=>r.reversed)},e=s.flatMap(me);if(!s.every(we)){if(e.length<=zi)return Li(i,di(i,e));let r=V(e);return ci(i,Q(r,f(0,.5)),Q(r,f(1,.5)),e.length)}let t=[];for(let r of s){let o=di(r,D(r)),[a,...l]=o.length?o:(we(r)??[]).map(({at:u})=>u),p=t.at(-1),h=p&&a&&j(p,a)<8*ca;h&&t.pop(),t.push(h?ne(p,a):a,...l)}let n=s.every(Ts);return Cs(i,di(i,il(t,n)),e.length,n)}function il(s,i){let e=[...s];for(;;){let t=e.map((o,a)=>{let[l,p]=[e[a-1],e[a+1]];return l&&p?_s(o,[l,p]):1/0}),[n,r]=Be(t,o=>o);if(e.length<=As&&(i||r>ca))return e;e.splice(n,1)}}function fa(s){if(s.length===1)return s.map(t=>({...t,name:""}));let i=new Set(s.map(({name:t})=>t.toLowerCase())),e=new Set([""]);return s.map((t,n)=>{let{name:r}=t;if(e.has(r.toLowerCase())){let o=n+1;for(;i.has(`segment ${o}`);)o++;r=`Segment ${o}`}return i.add(r.toLowerCase()),e.add(r.toLowerCase()),r===t.name?t:{...t,name:r}})}var Ns=s=>s.selected.length,On=({only:s})=>s?T(s.piece.topology):0;function Rs(s,i,e,t){return{label:s,icon:i,key:e,can:Ns,run:r=>r.frame&&r.move(t(r.frame.centre))}}var oe={undo:{label:"Undo",icon:Vr,key:"Ctrl+Z",can:({history:s})=>s.canUndo,run:({history:s})=>s.undo()},redo:{label:"Redo",icon:Ur,key:"Ctrl+Shift+Z",can:({history:s})=>s.canRedo,run:({history:s})=>s.redo()},snap:{label:"Snap",icon:Tr,key:"G",isOn:({snaps:s})=>s,run(s){s.snaps=!s.snaps,s.say(`Snap ${s.snaps?"on":"off"}`)}},zoomOut:{label:"Zoom out",icon:Nr,key:"-",run:({camera:s})=>s.zoomBy(.8)},zoomIn:{label:"Zoom in",icon:I,key:"+",run:({camera:s})=>s.zoomBy(1.25)},fit:{label:"Fit",icon:xr,key:"0",run:({camera:s})=>s.fit()},focus:{label:"Zoom to the selection",icon:"",key:"F",can:Ns,run:({camera:s,selected:i})=>s.fit(V(i.flatMap(({piece:e})=>re(e))))},turnLeft:Rs("Rotate left",Kr,"Shift+R",s=>Pt(-90*ve,s)),turnRight:Rs("Rotate right",Hr,"R",s=>Pt(90*ve,s)),flipX:Rs("Flip left to right",kr,"H",s=>gt(f(-1,1),s)),flipY:Rs("Flip top to bottom",Sr,"V",s=>gt(f(1,-1),s)),reverse:{label:"Reverse",icon:ls,key:"X",can:Ns,run:s=>s.edit(i=>({...i,reversed:!i.reversed}))},identify:{label:"Identify",icon:zt,key:"I",can:Ns,run:({signals:s,selected:i})=>s.identify(i)},bend:{label:"Bend",icon:to,key:"B",can:({only:s})=>s&&D(s.piece).length,isOn:({mode:s})=>s?.type==="points",run:s=>s.open(s.mode?.type==="points"?void 0:{type:"points",grip:0})},split:{label:"Split",icon:dr,key:"S",can:s=>s.only&&s.only.device.pieces.length<Ms&&On(s)>1&&(we(s.only.piece)||On(s)<=zi),isOn:({mode:s})=>s?.type==="cut",run(s){let i=Math.floor(On(s)/2);s.open(s.mode?.type==="cut"?void 0:{type:"cut",after:i})}},join:{label:"Join",icon:Cr,key:"J",can:({joinable:s})=>s.length,run:s=>s.join()},sweep:{label:"Sweep across",icon:"",key:"W",run:s=>s.signals.sweep("Across")},sweepDown:{label:"Sweep down",icon:"",key:"Shift+W",run:s=>s.signals.sweep("Down")}};function pi(s,i){i.can&&!i.can(s)||(s.say(i.label),i.run(s))}function Bi(s,i,e=""){return c`
    <button class=${e?"":"icon"} title="${e||i.label} (${i.key})"
      aria-label=${e||i.label} aria-keyshortcuts=${i.key.replace("Ctrl","Control")}
      aria-disabled=${!!(i.can&&!i.can(s))}
      aria-pressed=${i.isOn?.(s)??m}
      @click=${()=>pi(s,i)}>${w(i.icon)}${e}</button>`}var sl={},hi=ke(class extends rt{constructor(){super(...arguments),this.ot=sl}render(s,i){return i()}update(s,[i,e]){if(Array.isArray(i)){if(Array.isArray(this.ot)&&this.ot.length===i.length&&i.every((t,n)=>t===this.ot[n]))return Pe}else if(this.ot===i)return Pe;return this.ot=Array.isArray(i)?Array.from(i):i,this.render(i,e)}});var nl={ArrowUp:-1,ArrowLeft:-1,ArrowDown:1,ArrowRight:1};function ga(s){let i=[],e=[];for(let t of s.items){let{id:n,name:r}=t.device;if(!t.index){e=[];let o=s.engine.lights?.devices[n]?.available?"device":"offline";i.push({key:n,name:r,kind:o,items:e})}e.push(t),t.piece.name&&i.push({key:t.key,name:t.piece.name,kind:"segment",items:[t]})}return i}function rl(s){let i=nl[s.key];if(!i)return;s.preventDefault(),s.stopPropagation();let e=[...s.currentTarget.querySelectorAll("button")];e[e.indexOf(s.target)+i]?.focus()}function va(s,i){let e=ga(s),t=({items:a})=>a.every(l=>s.has(l)),n=e.find(t)??e[0],r=(a,l,p)=>{let h=ga(s).find(u=>u.key===a)?.items??[];p||l.shiftKey||l.ctrlKey||l.metaKey?s.toggle(h):s.select(h),s.frame&&s.camera.reveal(s.frame.centre),l.detail&&i()};return c`<ul class="card" aria-label="Devices" @keydown=${rl}>${pe(e,({key:a})=>a,a=>{let{key:l,name:p,kind:h,items:u}=a,$=u.reduce((S,{piece:M})=>S+T(M.topology),0),k=h==="segment"?u[0]?.label:p;return hi([s,k,h,$,t(a),a===n],()=>c`
        <li class="row ${h} ${t(a)?"selected":""}">
          <input type="checkbox" aria-label="Also select ${k}" tabindex="-1" .checked=${Ee(t(a))}
            @click=${S=>r(l,S,!0)} />
          <button class="plain grow" aria-pressed=${t(a)} tabindex=${a===n?0:-1}
            aria-label="${k}${h==="offline"?", offline":""}"
            @click=${S=>r(l,S,!1)}>
            <span class="grow truncate">${p}</span>
            ${h==="offline"?c`<span class="badge warning">offline</span>`:m}
            ${$?c`<span class="small muted">${$.toLocaleString()}</span>`:m}
          </button>
        </li>`)})}</ul>`}var ol=30,An=(s,i)=>`${s} ${i}`,Is=class{constructor(i,e){this.engine=i;this.failed=e;this.devices=new Map;this.items=[];this.stored=new Map;this.unsent=new Set;this.sending=0;this.acknowledged={session:0,revision:0};this.onSent=()=>{};this.send=It(async i=>{let e=[...this.unsent].flatMap(t=>this.devices.get(t)??[]);if(this.unsent.clear(),!!e.length){try{let t=e.map(r=>({device:r.id,pieces:this.brief(r)})),n=await this.engine.call("place_devices",{devices:t,dragging:i});this.acknowledged={session:this.engine.session,revision:n.revision};for(let{id:r,pieces:o}of e)this.stored.set(r,o)}catch(t){for(let n of e)this.devices.set(n.id,{...n,pieces:this.stored.get(n.id)??[]});this.list(),this.failed(t)}i&&await at(ol)}})}follow(){if(this.sending)return;let i=this.engine.query("get_placements").value,{session:e,revision:t}=this.acknowledged;if(!i||i===this.taken||e===this.engine.session&&i.revision<t)return;this.taken=i,this.layout=i.layout;let n=0,r=i.devices.map(o=>{let a=o.pieces.length?o.pieces:[al(n++)],[l,p]=[{...o,pieces:a},this.devices.get(o.id)];return JSON.stringify(p)===JSON.stringify(l)?p:l});this.devices=new Map(r.map(o=>[o.id,o])),this.stored=new Map(r.map(({id:o,pieces:a})=>[o,a])),this.list()}change(i,e){for(let[t,n]of i){let r=this.devices.get(t),o=n.reduce((a,l)=>a+T(l.topology),0);!r||r.led_count&&r.led_count!==o||(this.devices.set(t,{...r,pieces:n}),this.unsent.add(t))}this.list(),this.sending++,this.send(e).finally(()=>{--this.sending||this.onSent()})}brief({id:i,pieces:e}){return e.map(({topology:t,...n},r)=>t.type==="custom"&&t===this.stored.get(i)?.[r]?.topology?n:{...n,topology:t})}list(){this.items=[...this.devices.values()].flatMap(i=>{let e=0;return i.pieces.map((t,n)=>{let r=e;e+=T(t.topology);let o=t.name?`${i.name}: ${t.name}`:i.name;return{key:An(i.id,n),label:o,device:i,piece:t,index:n,start:r}})})}};function al(s){let i=f(20+Math.floor(s/6)%4*155,460-s%6*28);return ci({name:"",reversed:!1},i,f(i.x+130,i.y),0)}var[ya,ba]=[.5,24],Ds=class{constructor(i){this.changed=i;this.viewport=P;this.zoom=1;this.centre=X(P,f(.5));this.toScreen=i=>N(X(F(i,this.centre),f(this.scale)),X(this.viewport,f(.5)))}get scale(){let i=this.viewport.x<600?24:72,{x:e,y:t}=xe(F(this.viewport,f(i)),P);return Math.max(Math.min(e,t),.1)*this.zoom}get stamp(){return`${this.scale} ${Object.values(this.toScreen(f(0)))}`}toCanvas(i){return N(xe(F(i,X(this.viewport,f(.5))),f(this.scale)),this.centre)}resize(i){this.viewport=i,this.changed()}pan(i){this.look(F(this.centre,xe(i,f(this.scale))),this.zoom)}zoomBy(i,e=X(this.viewport,f(.5))){let t=this.toCanvas(e);this.zoom=ee(this.zoom*i,ya,ba),this.pan(F(e,this.toScreen(t)))}fit(i){if(i){let{x:e,y:t}=xe(P,N(i.size,f(40)));this.look(i.centre,Math.min(e,t))}else this.look(X(P,f(.5)),1)}reveal(i){let{x:e,y:t}=xe(this.toScreen(i),this.viewport);(Math.min(e,t)<0||Math.max(e,t)>1)&&this.look(i,this.zoom)}look(i,e){this.centre=ti(i),this.zoom=ee(e,ya,ba),this.changed()}};var Fi=class{constructor(){this.done=[];this.undone=[]}get canUndo(){return this.done.length>0}get canRedo(){return this.undone.length>0}run(i){let e=this.isOpen(i.key)?this.done.pop():void 0;this.done=[...this.done.slice(-200),{...i,undo:(e??i).undo}],this.undone=[],this.openKey=i.key,i.redo()}isOpen(i){return i!==void 0&&i===this.openKey}close(){this.openKey=void 0}cancel(i){this.isOpen(i)&&this.done.pop()?.undo(),this.close()}undo(){this.pass(this.done,this.undone)?.undo()}redo(){this.pass(this.undone,this.done)?.redo()}pass(i,e){let t=i.pop();return t&&e.push(t),this.close(),t}};var cl=3,ll=60,dl=32,zs={before:"#00e070",after:"#ff30c0"},$a={priority:100,wake:!0,brightness:70},Ls=class{constructor(i,e){this.engine=i;this.failed=e;this.sendCut=It(([i,e])=>Promise.all(Object.entries(zs).map(([t,n],r)=>{let o=`Layout cut, ${t}`;if(!i)return this.call("clear_alert",{id:o});let a=[0,e,T(i.piece.topology)].map(u=>i.start+u),[l,p=0]=a.slice(r),h=[{device:i.device.id,first:l,last:p-1}];return this.call("show_alert",{id:o,color:n,leds:h,duration_s:ll,...$a})})))}identify(i){for(let e of new Set(i.map(t=>t.device))){let[t,n]=i.filter(o=>o.device===e),r=!n&&t?.piece.name||void 0;this.call("identify_device",{device:e.id,segment:r,mark_first:i.length<=dl})}}sweep(i){let e={effect:"test_pattern",controls:{pattern:i},...$a};this.call("show_alert",{id:"Layout sweep",...e,duration_s:2*cl-.1})}showCut(i,e=0){this.sendCut([i,e])}call(i,e){return this.engine.call(i,e).catch(this.failed)}};var pl=1e3,Bs=class{constructor(i,e,t){this.engine=i;this.notify=e;this.failed=t;this.camera=new Ds(()=>this.notify());this.history=new Fi;this.snaps=!0;this.isHeld=!1;this.news="";this.keys=new Set;this.burstTimer=0;this.arrangement=new Is(i,t),this.arrangement.onSent=e,this.signals=new Ls(i,t)}get items(){return this.arrangement.items}get selected(){return this.items.filter(({key:i})=>this.keys.has(i))}get only(){let[i,e]=this.selected;return e?void 0:i}get frame(){let{only:i,selected:e}=this;return i?ye(i.piece):e.length?V(e.flatMap(({piece:t})=>re(t))):i}has(i){return this.keys.has(i.key)}follow(){if(this.isHeld)return;let i=this.arrangement.layout?.id;this.arrangement.follow(),this.arrangement.layout?.id!==i&&(this.history=new Fi);let{mode:e,only:t}=this,n=t&&(e?.type==="points"?e.grip<D(t.piece).length:e&&e.after<T(t.piece.topology));e&&!n&&this.open(void 0)}say(i){this.news=i,this.notify()}select(i){this.keys=new Set(i.map(({key:e})=>e)),this.history.close(),this.open(void 0),this.say(this.only?`${this.only.label} selected`:`${i.length||"Nothing"} selected`)}toggle(i){let e=this.selected.filter(t=>!i.some(({key:n})=>n===t.key));this.select(i.every(t=>this.has(t))?e:[...e,...i])}open(i){let{only:e}=this;i?.type==="cut"&&e?(i.after=ee(i.after,1,T(e.piece.topology)-1),this.signals.showCut(e,i.after),this.news=`Split after LED ${i.after}`):this.mode?.type==="cut"&&this.signals.showCut(void 0),this.mode=i,this.notify()}change(i,e,t=this.keys){let{arrangement:n}=this,r=new Map([...i.keys()].map(l=>[l,n.devices.get(l)?.pieces??[]])),o=(l,p)=>()=>{n.change(l,a&&e!==void 0),a=!1,this.keys=p,this.notify()},a=!0;this.history.run({key:e,undo:o(r,this.keys),redo:o(i,t)}),typeof e=="string"&&this.endBurstSoon()}endBurstSoon(){clearTimeout(this.burstTimer),this.burstTimer=setTimeout(()=>this.isHeld||this.history.close(),pl)}release(i){if(!this.history.isOpen(i))return;this.history.close();let e=new Map(this.selected.map(({device:t})=>[t.id,t.pieces]));this.arrangement.change(e,!1)}replace(i,e){let t=new Map;this.selected.forEach(({device:n,index:r,piece:o},a)=>{let l=t.get(n.id)??n.pieces;t.set(n.id,l.with(r,i[a]??o))}),this.change(t,e)}edit(i,e){this.replace(this.selected.map(({piece:t})=>i(t)),e)}move(i,e){this.edit(t=>ai(t,i),e)}moveGrip(i,e,t){let n=this.only?.piece;n&&this.replace([li(n,D(n).with(i,e))],t)}addCorner(i,e,t){let n=this.only?.piece,r=n?D(n):[],[o,a]=r.slice(Math.min(i,r.length-2));if(!n||!o||!a||r.length>=As)return;let l=r.indexOf(a);this.replace([li(n,r.toSpliced(l,0,e??ne(o,a)))],t),this.open({type:"points",grip:l})}removeCorner(i){this.edit(e=>li(e,D(e).toSpliced(i,1))),this.open({type:"points",grip:Math.max(i-1,0)})}finish(){this.mode?.type==="cut"?this.split([this.mode.after]):this.open(void 0)}split(i,e=[]){if(!this.only)return;let{device:t,index:n,piece:r}=this.only,o=ha(r,i).map((a,l)=>({...a,name:e[l]??a.name}));this.open(void 0),this.recut(t.id,t.pieces.toSpliced(n,1,...o),n+i.length),this.say(`Split in ${o.length} segments`)}get joinable(){let{selected:i,only:e}=this,[t,n]=[i[0],i.at(-1)];if(!t||t.device!==n?.device||t.device.pieces.length<2)return[];let[r,o]=e?[e.index-1,e.index]:[t.index,n.index];return this.items.filter(({device:l})=>l===t.device).slice(Math.max(r,0),Math.max(o,1)+1)}join(i=this.joinable){let[e]=i;if(!e)return;let t=ua(i.map(({piece:o})=>o)),{device:n,index:r}=e;this.recut(n.id,n.pieces.toSpliced(r,i.length,t),r),this.say(`Joined ${i.length} segments`)}recut(i,e,t){this.change(new Map([[i,fa(e)]]),void 0,new Set([An(i,t)]))}trim(i){let e=[...new Set(this.selected.map(({device:o})=>o.id))],t=e.map(o=>this.engine.lights?.devices[o]?.settings.trim),n=Promise.resolve(),r=o=>()=>{let a=e.map((l,p)=>this.engine.call("update_device",{device:l,settings:{trim:o[p]}}));n=Promise.all(a).catch(this.failed)};return this.history.run({key:"trim",undo:r(t),redo:r(e.map(()=>i))}),this.endBurstSoon(),n}};function Fs(s,i){let{centre:e,size:t}=V(s.map(o=>ye(o).centre)),[n,r]=[N(e,i),{...i}];for(let o of it){let a=t[o]/2;r[o]=ee(n[o],a,P[o]-a)-e[o]}return r}var hl={strip:"Strip",matrix:"Matrix",ring:"Ring",perimeter_loop:"Rectangle",custom:"Free points"},xa=s=>s.map(i=>({value:i,label:ae(i)}));function wa(s,i){let[e,t]=[i.topology,T(i.topology)];if(t<2&&e.type!=="path")return m;let n=Object.entries(hl).filter(([r])=>r!=="custom"||t<=zi).map(([r,o])=>({value:r,label:o}));return c`
    <hc-select label="Shape" placeholder="Rings" ?hidden=${t<2} .options=${n}
      .value=${e.type==="path"?"strip":e.type}
      .set=${r=>s.edit(o=>la(o,r))}></hc-select>
    ${ml(s,e)}`}function ml(s,i){let e=o=>s.edit(a=>({...a,topology:o})),t=o=>a=>e({...i,[o]:a}),n=o=>c`<hc-select label="Starts at" .options=${xa(xn)} .value=${o} .set=${t("start_corner")}></hc-select>`,r=o=>c`<hc-select label="Runs" .options=${xa(["clockwise","counter_clockwise"])} .value=${o} .set=${t("direction")}></hc-select>`;switch(i.type){case"path":return c`<hc-switch label="Smooth curve" .value=${i.smooth} .set=${t("smooth")}></hc-switch>`;case"ring":return r(i.direction);case"matrix":{let o=T(i),a=_n(o).map(l=>({value:`${l}`,label:`${l} of ${o/l}`}));return c`
        <div class="columns">
          <hc-select label="Rows" .options=${a} .value=${`${i.height}`}
            .set=${l=>s.edit(p=>da(p,Number(l)))}></hc-select>
          ${n(i.start_corner)}
        </div>
        <hc-switch label="Serpentine" hint="Every second row runs back." .value=${i.serpentine} .set=${t("serpentine")}></hc-switch>`}case"perimeter_loop":return c`
        <div class="columns">
          ${Di.map(o=>c`<hc-text type="number" min="0" label=${ae(o)} .value=${`${i[o]}`}
              .set=${a=>e(pa(i,o,Number(a)))}></hc-text>`)}
        </div>
        <div class="columns">${n(i.start_corner)}${r(i.direction)}</div>`;default:return m}}function Pn({centre:s,size:i}){return[0,-.5,.5].map(e=>f(s.x+i.x*e,s.y+i.y*e))}function ka(s,i=[]){let e=V([f(0),P]),t=s.filter(({topology:r})=>r.type==="path").flatMap(D),n=[...[e,...s.map(ri)].flatMap(Pn),...t,...i];return{x:n.map(({x:r})=>r),y:n.map(({y:r})=>r)}}function Sa(s,i,e){let[t,n]=[f(0),{}];for(let r of it){let o=e;for(let a of s){let[l,p]=Be(i[r],h=>Math.abs(h-a[r]));p>=o-1e-6||(o=p,n[r]=i[r][l],t[r]=n[r]-a[r])}}return{by:t,guides:n}}function Cn(s,i){let e=(i?15:45)*ve,t=Math.round(s/e)*e;return i||Math.abs(t-s)<4*ve?t:s}function Ea(s,i,e){return ai(s,At({...f(0),[i]:e}))}function _a(s,i,e){let t=({centre:r,size:o})=>r[i]+o[i]*e,n=V(s.length>1?s.flatMap(re):[f(0),P]);return s.map(r=>Ea(r,i,t(n)-t(ri(r))))}function Oa(s,i){let e=a=>a?ri(a).centre[i]:0,t=s.toSorted((a,l)=>e(a)-e(l)),[n,r]=[e(t[0]),e(t.at(-1))],o=(r-n)/(s.length-1);return s.map(a=>Ea(a,i,n+o*t.indexOf(a)-e(a)))}var ul=[[tr,"Align left","x",-.5],[er,"Align centres","x",0],[ir,"Align right","x",.5],[rr,"Align top","y",-.5],[nr,"Align middles","y",0],[sr,"Align bottom","y",.5]];function Aa(s){let{selected:i,only:e,mode:t}=s,[n]=i;if(!n)return c`<p class="muted">Select a device and press Identify to see which it is. Then drag it to where it is in the room. Its first LED has a ring here, and turns green on the real one.</p>`;let{trim:r}=s.engine.lights?.devices[n.device.id]?.settings??{},o=(p,h="")=>Bi(s,oe[p],h),a=e?.piece.topology.type==="custom",l=i.reduce((p,{piece:h})=>p+T(h.topology),0);return c`
    <div>
      <h2>${e?e.label:`${i.length} selected`}</h2>
      <p class="small muted">${e?.piece.name?`LEDs ${e.start+1} to ${e.start+l} of ${e.device.led_count}`:l?z(l,"LED"):m}</p>
    </div>
    ${e?fl(s,e):m}
    <div class="tools">
      ${o("identify","Identify")}${o("reverse","Reverse")}
      ${e?c`${o("bend",a?"Move points":"Bend")}${o("split","Split")}`:m}
    </div>
    ${e&&t?vl(s,e):m}
    <div class="icons" role="group" aria-label="Rotate and flip">
      ${o("turnLeft")}${o("turnRight")}${o("flipX")}${o("flipY")}
    </div>
    ${gl(s)}
    ${se(i.map(({key:p})=>p).join(),c`
        ${yl(s)}
        ${e?wa(s,e.piece):m}
        <hc-slider label="Brightness trim" min="1" max="100" step="1" unit="%" .value=${r}
          hint=${n.piece.name?"For the whole device.":""} .set=${p=>s.trim(p)}></hc-slider>`)}`}function fl(s,{device:i}){let e=s.engine.lights?.devices[i.id];if(!e||e.available)return m;let t=i.led_count?`${L(e.health.state)}. It can be placed all the same.`:"It has not answered yet. Place it now, and its LEDs go there when it does.";return c`<p class="notice warning small">${t}</p>`}function gl(s){let i=s.selected.map(({piece:t})=>t),e=(t,n,r)=>E(t,n,()=>s.replace(Oa(i,r)));return c`
    <div class="icons" role="group" aria-label=${i.length>1?"Align":"Align with the room"}>
      ${ul.map(([t,n,r,o])=>E(t,n,()=>s.replace(_a(i,r,o))))}
      ${i.length>2?[e(mr,"Space evenly across","x"),e(ur,"Space evenly down","y")]:m}
    </div>`}function vl(s,{piece:i,device:e,start:t}){let{mode:n}=s;if(n?.type==="points")return i.topology.type==="custom"?c`<p class="mode small">Drag any LED. This one is number ${t+1+(i.reversed?T(i.topology)-1-n.grip:n.grip)}.</p>`:c`
      <div class="mode stack">
        <p class="small">Drag a + to make a corner. The LEDs stay evenly spaced.</p>
        <div class="tools">
          <button @click=${()=>s.addCorner(n.grip)}>Add corner</button>
          <button ?disabled=${D(i).length<3} @click=${()=>s.removeCorner(n.grip)}>Remove</button>
        </div>
      </div>`;let r=u=>u.length&&u.length+e.pieces.length<=Ms,o=ma(i),a=e.pieces.length>1?[]:e.own_segments,p=[...new Set(a.flatMap(u=>[u.start,u.start+u.count]))].filter(u=>u&&u<e.led_count).sort((u,$)=>u-$),h=[0,...p].map(u=>a.find($=>$.start===u)?.name??"");return c`
    <div class="mode stack">
      <hc-slider label="Split after LED" min="1" max=${T(i.topology)-1} step="1" unit=" " .value=${n?.after}
        hint="The real LEDs are green up to the cut, and pink after it."
        .set=${u=>s.open({type:"cut",after:u})}></hc-slider>
      <button class="primary" @click=${()=>s.finish()}>Split here</button>
      ${r(o)?c`<button @click=${()=>s.split(o)}>Split at its corners</button>`:m}
      ${r(p)?c`<button @click=${()=>s.split(p,h)}>Split in its own ${p.length+1} parts</button>`:m}
    </div>`}function yl(s){let{only:i,joinable:e}=s,[t]=e;if(!t)return m;let n=o=>{let a=o.trim();a&&s.edit(l=>({...l,name:a}))},r=s.items.filter(({device:o})=>o===t.device);return c`
    ${i?c`<hc-text label="Segment name" .value=${i.piece.name} .set=${n}></hc-text>`:m}
    <div class="tools">
      ${Bi(s,oe.join,i?`Join ${i.index?"previous":"next"}`:"Join")}
      ${r.length>e.length?c`<button @click=${()=>s.join(r)}>Join all ${r.length}</button>`:m}
    </div>`}var bl={ArrowLeft:f(-1,0),ArrowRight:f(1,0),ArrowUp:f(0,-1),ArrowDown:f(0,1)},$l={"Ctrl+Y":"Ctrl+Shift+Z","=":"+",Backspace:"Delete"},Ca={"Select the next or previous device, or point":"N, P","Select all":"Ctrl+A","Move, or pan; ten times as far with Shift":"Arrows",Resize:"Alt+Arrows","Rotate by 15\xB0":"[, ]","Rotate by 1\xB0":"<, >","Add or remove a corner while bending":"A, Delete","Finish bending or splitting":"Enter","Cancel, or select nothing":"Escape","Select more":"Shift+click","Drag without snapping":"Alt+drag",Pan:"Space+drag",Zoom:"Ctrl+wheel"};function xl({key:s,ctrlKey:i,metaKey:e,shiftKey:t,altKey:n}){let r=/^[a-z]$/i.test(s),o=[(i||e)&&!n&&"Ctrl",n&&r&&"Alt",t&&r&&"Shift",r?s.toUpperCase():s].filter(Boolean).join("+");return $l[o]??o}function Tn(s){let{frame:i,mode:e,only:t}=s;if(!i)return;let n=e?.type==="points"&&t?D(t.piece)[e.grip]:void 0,r=({x:$,y:k})=>[$/P.x,k/P.y].map(S=>(S*100).toFixed(1)),[[o,a],[l,p]]=[r(n??i.centre),r(i.size)],h=`, ${l}% wide, ${p}% high, turned ${Math.round(i.angle/ve)}\xB0`,u=e?.type==="points"?`Point ${e.grip+1}: `:"";s.camera.reveal(n??i.centre),s.say(`${u}${o}% across, ${a}% down${n?"":h}`)}function wl(s,i,e){let{frame:t,mode:n,only:r,camera:o}=s,a=e.shiftKey?10:1,l=X(i,f(2*a/Math.max(o.zoom,1)));if(!t)o.pan(X(i,f(-40)));else if(n?.type==="cut"){s.open({type:"cut",after:n.after+(i.x-i.y)*a});return}else if(n&&r)s.moveGrip(n.grip,N(D(r.piece)[n.grip],l),"grip");else if(e.altKey){let p=f(1.02**(i.x*a),1.02**(-i.y*a));s.move(gt(p,t.centre,t.angle),"resize")}else{let p=s.selected.map(({piece:h})=>h);s.move(At(Fs(p,l)),"nudge")}Tn(s)}function Pa(s,i){let{mode:e,only:t,items:n,selected:r}=s;if(e?.type==="points"&&t){let{length:l}=D(t.piece);s.history.close(),s.open({type:"points",grip:(e.grip+i+l)%l}),Tn(s);return}let o=r[0]?n.indexOf(r[0]):Math.min(-i,0),a=n.at((o+i)%n.length);s.select(a?[a]:[]),s.frame&&s.camera.reveal(s.frame.centre)}function Xs(s,i){s.frame&&s.move(Pt(i*ve,s.frame.centre),"turn"),Tn(s)}function kl(s){let{mode:i,only:e}=s,t=i?.type==="points"&&e&&e.piece.topology.type!=="custom";return{N:()=>Pa(s,1),P:()=>Pa(s,-1),"Ctrl+A":()=>s.select(s.items),"[":()=>Xs(s,-15),"]":()=>Xs(s,15),"<":()=>Xs(s,-1),">":()=>Xs(s,1),A:t&&(()=>s.addCorner(i.grip)),Delete:t&&D(e.piece).length>2&&(()=>s.removeCorner(i.grip)),Enter:i&&(()=>s.finish()),Escape:()=>i?s.open(void 0):s.select([])}}function Ta(s,i){let[e,t]=[xl(i),bl[i.key]],n=Object.values(oe).find(({key:o})=>o===e),r=t?()=>wl(s,t,i):n?()=>pi(s,n):kl(s)[e];return r&&r(),!!r}var Sl=9,Xi=class{constructor(i,e){this.glowCanvas=i;this.dotsCanvas=e;this.from=[];this.leds=[];this.slots=[];this.view=""}draw(i,e,t,n){if(this.glowCanvas.hidden=this.dotsCanvas.hidden=!i.length,!i.length)return;let r=[e,...i.map(({piece:a})=>a)];(r.length!==this.from.length||r.some((a,l)=>a!==this.from[l]))&&(this.from=r,this.locate(i,e),this.glow=new lo(this.glowCanvas,this.leds,po),this.view=""),this.view!==n.stamp&&(this.view=n.stamp,this.dots=this.dotsFor(n));let o=new Uint8Array(this.slots.length*3);for(let a=0;a<o.length;a++)o[a]=t[this.slots[a/3|0]*3+a%3]??0;this.glow?.draw(o),this.dots?.draw(o)}locate(i,e){let t=0,n=new Map(e.map(r=>(t+=r.count,[r.id,{...r,first:t-r.count}])));[this.leds,this.slots]=[[],[]];for(let{piece:r,device:o,start:a}of i){let{first:l=0,count:p=0,kept:h}=n.get(o.id)??{},u=me(r),$=[];for(let S=0;S<p;S++){let M=u[(h?.[S]??S)-a];M&&($.push(xe(M,P)),this.slots.push(l+S))}let k=ro($);for(let{x:S,y:M}of $)this.leds.push({x:S,y:M,radius:k,device:o.id})}}dotsFor({viewport:i,scale:e,toScreen:t}){let n=Math.max(i.x,i.y*Zs,2);this.dotsCanvas.style.width=`${n}px`;let r=this.leds.map(a=>{let{x:l,y:p}=t(X(a,P)),h=Math.min(a.radius*P.x*e,Sl)/n;return{x:l/n,y:p*Zs/n,radius:h,device:a.device}}),o=Math.round(Math.min(n*devicePixelRatio,ho));return new oo(this.dotsCanvas,r,o)}};var vt=class extends x{constructor(){super(...arguments);this.view="";this.items=[];this.frames=0;this.devices=[];this.colors=new Uint8Array;this.isPulling=!1;this.request=0;this.onScreen=new no(this)}updated(){this.drawSoon(),this.isPulling||this.pull()}async pull(){this.isPulling=!0;let e="",t=async(n,r)=>{r!==e&&!this.editor.isHeld&&({geometry:e,devices:this.devices}=await this.engine.call("get_led_positions")),this.colors=n,this.drawSoon()};await co(this.engine,()=>this.onScreen.isSeen,t),this.isPulling=!1}drawSoon(){this.request||=requestAnimationFrame(()=>{this.request=0,this.draw()})}draw(){let{editor:e,devices:t,colors:n}=this,[r,o,a,l]=this.renderRoot.querySelectorAll("canvas");!r||!o||!a||!l||(this.layers??=[new Xi(r,a),new Xi(o,l)],this.layers.forEach((p,h)=>{let u=e.items.filter($=>(e.isHeld&&e.has($))===h>0);p.draw(u,t,n,e.camera)}),this.frames++)}render(){let{scale:e,toScreen:t}=this.editor.camera,[n,r]=[t(f(0)),X(P,f(e))],o={left:n.x,top:n.y,width:r.x,height:r.y},a=Object.fromEntries(Object.entries(o).map(([l,p])=>[l,`${p}px`]));return c`
      <div class="board" style=${Wt(a)}>
        <hc-floor-plan></hc-floor-plan>
        <canvas class="glow"></canvas><canvas class="glow"></canvas>
      </div>
      <canvas></canvas><canvas></canvas>`}};vt.styles=y`
    :host { pointer-events: none; }
    :host, .board, canvas, hc-floor-plan { position: absolute; inset: 0; }
    .board {
      background: radial-gradient(#ffffff24 1px, transparent 1.2px) 0 0 / 6.25% 8.333% var(--hc-night);
      box-shadow: 0 0 0 1px #ffffff26;
    }
    .glow { inset: ${-100*ms}%; width: ${100+200*ms}%; height: ${100+200*ms}%; }
  `,d([b({attribute:!1})],vt.prototype,"editor",2),d([b()],vt.prototype,"view",2),d([b({attribute:!1})],vt.prototype,"items",2),vt=d([g("hc-layout-lamps")],vt);function js(s,i=""){return new Error(s.message.replace(/^invalid parameter '.*?': /,i&&`${i}: `))}var El=6,_l=8,Ma=s=>s.selected.map(({piece:i})=>i),Ra=s=>`${(Math.round(s/ve)+720)%360}\xB0`;function Mn(s,i=[]){let e=s.items.filter(n=>!s.has(n)).map(({piece:n})=>n),t=ka(e,i);return(n,r)=>Sa(n,t,s.snaps&&!r.altKey?El/s.camera.scale:0)}function Rn(s,i){let e=Ma(s);return t=>s.replace(e.map(n=>ai(n,t)),i)}var Us=(s,i,e)=>{let[t,n,r]=[Ma(s),Mn(s),Rn(s,e)],o=Pn(V(t.flatMap(re)));return(a,l)=>{let p=F(a,i),{by:h,guides:u}=n(o.map(At(p)),l),$=N(p,h);if(l.shiftKey){let k=Math.abs(p.x)<Math.abs(p.y)?"x":"y";$[k]=0,u[k]=void 0}return r(At(Fs(t,$))),{guides:u}}},Na=(s,i,e)=>{let[{centre:t,angle:n},r]=[s.frame,Rn(s,e)];return(o,a)=>{let l=n+te(t,o)-te(t,i),h=a.shiftKey||s.snaps&&!a.altKey?Cn(l,a.shiftKey):l;return r(Pt(h-n,t)),{reading:Ra(h)}}};function Ia(s){return(i,e,t)=>{let[n,r,o]=[i.frame,Mn(i),Rn(i,t)],[a,l]=[Q(n,s),Q(n,F(f(1),s))],p=it.filter(h=>s[h]!==.5&&n.size[h]>1);return(h,u)=>{let $=N(a,F(h,e)),{by:k,guides:S}=r([$],u),M=ge(F(N($,k),l),-n.angle),ie=p.length===2&&!u.shiftKey,W=p.map(fe=>M[fe]/(n.size[fe]*(2*s[fe]-1))),Xe=f(1);p.forEach((fe,Ga)=>{let Hn=ie?p:[fe],Wa=Math.max(...Hn.map(Ki=>_l/n.size[Ki])),Za=Math.min(...Hn.map(Ki=>P[Ki]/n.size[Ki])),Ya=ie?Math.max(...W):W[Ga]??1;Xe[fe]=ee(Ya,Math.min(Wa,1),Math.max(Za,1))}),o(gt(Xe,l,n.angle));let ue=gt(Xe,l,n.angle)(a);for(let fe of it)Math.abs((S[fe]??0)-ue[fe])>.01&&(S[fe]=void 0);return{guides:S}}}}function Nn(s){return(i,e,t)=>{let n=i.only?.piece,r=D(n),[o,a]=[r[s],r[s-1]??r[s+1]??e],l=Mn(i,r.toSpliced(s,1));return i.mode&&i.open({type:"points",grip:s}),(p,h)=>{let u=N(o,F(p,e)),{by:$,guides:k}=l([u],h),S=Cn(te(a,u),!0),M=h.shiftKey?N(a,ge(f(j(a,u),0),S)):N(u,$);i.replace([li(n,r.with(s,M))],t);let ie=n.topology.type==="custom"?"":Ra(te(a,M));return{guides:h.shiftKey?{}:k,reading:ie}}}}function Da(s){return(i,e,t)=>(i.addCorner(s,void 0,t),Nn(s+1)(i,e,t))}var In=s=>i=>{let e=s.only?me(s.only.piece):[],[t]=Be(e,r=>j(r,i)),n=r=>j(e[t+r]??f(1/0),i);return s.open({type:"cut",after:t+(n(1)<n(-1)?1:0)}),{}},Dn=(s,i)=>{let e=new Set(s.selected.map(({key:t})=>t));return t=>{let n=V([i,t]),r=o=>[me(o),re(o)].some(a=>a.some(l=>ii(n,l)));return s.select(s.items.filter(({key:o,piece:a})=>e.has(o)||r(a))),{marquee:n}}};var za=9,Ol=26,La=44,Al=["ew","nwse","ns","nesw"],Pl={"top-left":f(0,0),top:f(.5,0),"top-right":f(1,0),right:f(1,.5),"bottom-right":f(1,1),bottom:f(.5,1),"bottom-left":f(0,1),left:f(0,.5)};function ji(s){let{frame:i,only:e,mode:t,camera:n}=s;if(!(!i||t||/strip|point/.test(e?.piece.topology.type??"")))return{...i,size:N(i.size,f(2*za/n.scale))}}function Ln(s){let{frame:i,only:e,mode:t,camera:n}=s;if(!i||t?.type==="cut"||e?.piece.topology.type==="point")return[];let r=ji(s),o=e&&!r?D(e.piece):[],a=o.map((p,h)=>({kind:"grip",name:`grip-${h}`,at:p,cursor:"crosshair",begin:Nn(h)}));if(t)return(e?.piece.topology.type==="custom"?[]:Ii(o)).forEach(([h,u],$)=>{if(j(h,u)*n.scale<La)return;let[k,S]=[`bend-${$}`,ne(h,u)];a.push({kind:"bend",name:k,at:S,cursor:"copy",begin:Da($)})}),a;for(let[p,h]of r?Object.entries(Pl):[]){if((h.x===.5?i.size.x:h.y===.5?i.size.y:1/0)*n.scale<La)continue;let $=Math.round((te(f(.5),h)+i.angle)/Math.PI*4),k=`${Al.at($%4)}-resize`,S=Q(r??i,h);a.push({kind:"size",name:p,at:S,cursor:k,begin:Ia(h)})}let l=Cl(s,r??{...i,size:f(0)});return[...a,{kind:"turn",name:"turn",at:l,cursor:"grab",begin:Na}]}function Cl({camera:s},{centre:i,size:e,angle:t}){let n=e.y/2+Ol/s.scale,r=o=>N(i,ge(f(0,o*n),t));return r(s.toScreen(r(-1)).y<za?1:-1)}function Js(s,i,e){let t=Ln(s),[n,r]=Be(t,a=>j(a.at,i)),o=!s.mode&&j(s.frame?.centre??i,i)<r;return r<=e&&!o?t[n]:void 0}function zn(s,i){return Be(Ii(s),e=>_s(i,e))}function Bn(s,i,e){let t=r=>{let[o,{type:a}]=[ye(r),r.topology];if(!ii(o,i,e+(a==="path"?40:0)))return 1/0;let l=we(r)?zn(re(r),i)[1]:a==="point"?j(me(r)[0]??i,i)/2:1/0;return l<=e?l:/strip|path/.test(a)?1/0:e+o.size.x*o.size.y},[n]=Be(s.items,r=>t(r.piece)*(s.has(r)?.5:1));return s.items[n]}var Tl=24,Ba=600,Ml=1100,Fa="M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0M10-4l4 4l-4 4";function mi(s,i){return i.map(s.toScreen).map(({x:e,y:t})=>`${e.toFixed(1)},${t.toFixed(1)}`).join(" ")}function ui(s,i,e=0){return`translate(${mi(s,[i])}) rotate(${e/ve})`}function Rl(s,{piece:i},e){let[t,n]=[re(i),me(i)],[r,o]=n.length?n:t;if(i.topology.type==="point"&&r)return K`<g class="piece ${e}"><circle class="outline" r="13" transform=${ui(s,r)} /></g>`;let a=we(i),l=!a&&e.includes("selected")&&n.length<Ml;return K`
    <g class="piece ${e}">
      <polyline class="outline" points=${mi(s,a?t:[...t,...t.slice(0,1)])} />
      ${l?K`<polyline class="wire" points=${mi(s,n)} />`:m}
      ${r&&o?K`<g class="first" transform=${ui(s,r,te(r,o))}><path d=${Fa} /><path d=${Fa} /></g>`:m}
    </g>`}function Nl(s,{piece:i,label:e},t){let n=i.topology.type==="strip",[r,o]=[ri(i),re(i)],[a=r.centre,l=a]=o,p=n?Math.atan(Math.tan(te(a,l)-1e-6)):0,h=n?r.centre:Q(r,f(.5,1)),u=t.includes("offline")?" \xB7 offline":"",$=e.length>36?`${e.slice(0,35)}\u2026`:e;return K`<text class=${t} y="24" transform=${ui(s,h,p)}>${$}${u}</text>`}function Il(s,{kind:i,name:e,at:t},n){let r=n.mode?.type==="points"&&e===`grip-${n.mode.grip}`,o={size:K`<rect x="-4" y="-4" width="8" height="8" rx="1.5" />`,grip:K`<circle r=${r?6:4.5} />`,bend:K`<circle r="7" /><path d="M-3.5 0h7M0-3.5v7" />`,turn:K`<circle r="8" /><path d="M3.5 1.5a3.8 3.8 0 1 1-.6-4M3.5-4.6v2.6h-2.6" />`}[i];return K`<g class="handle ${i} ${r?"current":""}" data-handle=${e}
    transform=${ui(s,t,i==="size"?n.frame?.angle:0)}>${o}</g>`}function Dl(s){let{camera:i,mode:e}=s,t=Ln(s),n=e?.type==="points"&&t[e.grip];if(n&&t.length>Ba){let r=({at:a})=>j(a,i.centre),o=t.toSorted((a,l)=>r(a)-r(l)).slice(0,Ba);t=[...new Set([...o,n])]}return t.map(r=>Il(i,r,s))}function Ll({camera:s,mode:i,only:e}){if(i?.type!=="cut"||!e)return m;let t=me(e.piece),[n,r]=t.slice(i.after-1);return!n||!r?m:K`
    <g class="cut" transform=${ui(s,ne(n,r),te(n,r))}>
      <path d="M0-20v40" />
      <path d="M-4-20h-8M-4 20h-8" stroke=${zs.before} />
      <path d="M4-20h8M4 20h8" stroke=${zs.after} />
    </g>`}function Xa(s,{feedback:i,hovered:e}){let{camera:t,items:n}=s,{guides:r={},marquee:o,reading:a}=i,[l,p,h]=[ji(s),t.stamp,s.frame],u=W=>[s.has(W)&&"selected",W.key===e&&"hovered",!s.engine.lights?.devices[W.device.id]?.available&&"offline"].filter(Boolean).join(" "),$=(W,Xe)=>pe(W,({key:ue})=>ue,ue=>{let fe=u(ue);return hi([ue.piece,ue.label,fe,p],()=>Xe(t,ue,fe))}),k=n.length<=Tl*t.scale**2,S=s.only,M=n.filter(W=>k||W===S||W.key===e),ie=(W,Xe)=>K`<polyline class="guide" points=${mi(t,[W,Xe])} />`;return K`
    <g class=${k?"":"crowded"}>${$(n,Rl)}</g>
    ${$(M,Nl)}
    ${r.x===void 0?m:ie(f(r.x,0),f(r.x,P.y))}
    ${r.y===void 0?m:ie(f(0,r.y),f(P.x,r.y))}
    ${l&&!o?K`<polygon class="box" points=${mi(t,Ni(l))} />`:m}
    ${o?K`<polygon class="marquee" points=${mi(t,Ni(o))} />`:Dl(s)}
    ${Ll(s)}
    ${a&&h?K`<text class="selected" y="-12" transform=${ui(t,h.centre)}>${a}</text>`:m}`}var ja=y`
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
`;var Ua=32;async function Fn(s,i,e){try{if(e.size>Ua*2**20)throw new Error(`${e.name} is larger than ${Ua} MiB.`);await i.call("set_floor_plan",{upload_id:await i.upload(e)})}catch(t){H(s,js(t,e.name))}}var fi=class extends x{constructor(){super(...arguments);this.isSending=!1;this.close=()=>this.dispatchEvent(new Event("close"))}async choose(e){let t=e.target,[n]=t.files??[];n&&(this.isSending=!0,await Fn(this,this.engine,n),this.isSending=!1,t.value="")}render(){let e=ao(this.engine),t=n=>r=>this.act("set_floor_plan",{[n]:r});return c`
      <hc-dialog heading="Floor plan" @close=${this.close}>
        <div class="stack">
          <p class="muted">A plan or a photo of the room to place the lights over. It stays on your engine, and a photo's location is removed.</p>
          <hc-floor-plan ?hidden=${!e}></hc-floor-plan>
          <input type="file" accept="image/jpeg,image/png,image/webp,image/gif,image/bmp" hidden @change=${this.choose} />
          <button class=${e?"":"primary"} ?disabled=${this.isSending} @click=${()=>this.renderRoot.querySelector("input")?.click()}>
            ${w(Ar)}${this.isSending?"Sending\u2026":e?"Choose another picture":"Choose a picture"}
          </button>
          ${e?c`
                <hc-slider label="Strength" .value=${e.opacity} .set=${t("opacity")}></hc-slider>
                <hc-switch label="Swap light and dark" .value=${e.inverted} .set=${t("inverted")}></hc-switch>`:m}
        </div>
        ${e?c`<button slot="actions" class="danger" @click=${()=>this.act("remove_floor_plan")}>Remove</button>`:m}
        <button slot="actions" class=${e?"primary":""} @click=${this.close}>Done</button>
      </hc-dialog>`}};fi.styles=[_,y`
      :host { display: contents; }
      hc-floor-plan { display: block; height: 180px; overflow: hidden; background: var(--hc-night); border-radius: var(--hc-radius-small); }
    `],d([v()],fi.prototype,"isSending",2),fi=d([g("hc-plan-dialog")],fi);var zl={mouse:9,touch:22},Bl={mouse:3,touch:8},Xn=s=>s.pointerType==="touch"?"touch":"mouse",Hs=class{constructor(i,e){this.editor=i;this.changed=e;this.feedback={};this.cursor="";this.pans=!1;this.down=new Map;this.onDown=i=>{if(i.button>1)return;i.currentTarget.setPointerCapture(i.pointerId);let e=Ks(i);this.down.set(i.pointerId,e),this.down.size>1?this.cancel():i.button||this.pans?this.press={from:e}:this.press={from:e,...this.aim(i)}};this.onMove=i=>{let{editor:e,press:t}=this,[n,r]=[Ks(i),this.down.get(i.pointerId)];if(!r)return this.hover(i);this.down.set(i.pointerId,n);let[,o]=[...this.down].find(([a])=>a!==i.pointerId)??[];if(o)return this.pinch(o,r,n);if(t&&(t.hasMoved||=j(t.from,n)>Bl[Xn(i)],!!t.hasMoved)){if(!t.begin)return e.camera.pan(F(n,r));e.isHeld=!0,t.drag??=t.begin(e,e.camera.toCanvas(t.from),t),this.feedback=t.drag(e.camera.toCanvas(n),i),this.changed()}};this.onLeave=()=>{this.hovered=void 0,this.changed()};this.onUp=i=>{this.down.delete(i.pointerId),i.type==="pointercancel"?this.cancel():this.press?.drag?this.editor.release(this.press):this.press?.hasMoved||this.press?.tap?.(),this.finish()};this.onDoubleClick=i=>{let{editor:e}=this,[t,n]=this.locate(i),[r,o]=[e.only?.piece,Js(e,t,n)],a=r?D(r):[];!a.length||e.mode?.type==="cut"||(r?.topology.type==="custom"?e.open(e.mode??{type:"points",grip:0}):o?e.mode&&a.length>2&&e.removeCorner(e.mode.grip):e.addCorner(zn(a,t)[0],t))};this.onWheel=i=>{i.preventDefault();let{camera:e}=this.editor,t=i.deltaMode?16:1,n=Math.sign(i.deltaY)*Math.min(Math.abs(i.deltaY*t),25);i.ctrlKey||i.metaKey?e.zoomBy(Math.exp(-n/100),Ks(i)):e.pan(f(-i.deltaX*t,-i.deltaY*t))}}aim(i){let{editor:e}=this,[t,n]=this.locate(i);if(e.mode?.type==="cut")return{begin:In,tap:()=>In(e,t,{})(t,i)};let r=Js(e,t,n);if(r){let p=e.mode&&(()=>r.begin(e,t,{}));return{begin:r.begin,tap:p}}let o=Bn(e,t,n);if(i.shiftKey||i.ctrlKey||i.metaKey)return{begin:o&&e.has(o)?Us:Dn,tap:()=>o&&e.toggle([o])};let a=ji(e);if(o&&!e.has(o)&&e.select([o]),o)return{begin:Us,tap:()=>e.mode||e.select([o])};let l=()=>e.mode?e.open(void 0):e.select([]);return a&&ii(a,t)?{begin:Us,tap:l}:Xn(i)==="touch"?{tap:l}:(e.select([]),{begin:Dn})}pinch(i,e,t){let{camera:n}=this.editor;n.zoomBy(j(i,t)/(j(i,e)||1),ne(i,e)),n.pan(F(ne(i,t),ne(i,e)))}hover(i){let[e,t]=this.locate(i),n=Js(this.editor,e,t),r=this.editor.mode?.type==="cut",o=n||r?void 0:Bn(this.editor,e,t)?.key,a=r?"crosshair":n?.cursor??(o?"move":"");a===this.cursor&&o===this.hovered||([this.cursor,this.hovered]=[a,o],this.changed())}cancel(){let i=!!this.press?.drag;return i&&this.editor.history.cancel(this.press),this.finish(),i}finish(){this.press=void 0,this.feedback={},this.editor.isHeld=!1,this.editor.notify()}locate(i){let{camera:e}=this.editor;return[e.toCanvas(Ks(i)),zl[Xn(i)]/e.scale]}};function Ks(s){let{left:i,top:e}=s.currentTarget.getBoundingClientRect();return f(s.clientX-i,s.clientY-e)}var Ui=class extends x{constructor(){super(...arguments);this.create=async()=>{let e=await q(this,{heading:"New layout",text:"It starts as a copy of this one, which stays as it is now.",field:{label:"Name"},action:"Create"});e&&await this.act("create_layout",{name:e})}}async delete({id:e,name:t}){await C(this,{heading:`Delete ${t}?`,text:"The devices go back to their places in the Default layout.",action:"Delete",danger:!0})&&await this.act("delete_layout",{layout:e})}render(){let e=this.ask("list_layouts")?.layouts,t=e?.find(n=>n.active);return!e||!t?m:c`
      <hc-select title="Saved layout" .value=${t.id}
        .options=${e.map(({id:n,name:r})=>({value:n,label:r}))}
        .set=${n=>this.act("activate_layout",{layout:n})}></hc-select>
      ${E(I,"New layout",this.create)}
      ${t.id==="default"?m:E(de,"Delete layout",()=>this.delete(t))}`}};Ui.styles=[_,y`
      :host { display: flex; gap: 2px; }
      hc-select { flex: 0 1 180px; }
    `],Ui=d([g("hc-saved-layouts")],Ui);var Ja=y`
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
  ul.card { flex: 0 1 auto; max-height: 36%; min-height: 48px; margin: 0; padding: 6px; overflow: auto; list-style: none; }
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
`;var gi=class extends x{constructor(){super(...arguments);this.resizes=new ResizeObserver(([e])=>{e&&this.editor.camera.resize(f(e.contentRect.width,e.contentRect.height))});this.watchSize=e=>e?this.resizes.observe(e):this.resizes.disconnect();this.endPanning=e=>{e instanceof KeyboardEvent&&e.key!==" "||(this.pointers.pans=!1,this.requestUpdate())}}disconnectedCallback(){super.disconnectedCallback(),this.editor?.open(void 0)}onKey(e){let[t]=e.composedPath();if(!t)return;let n=t.matches(".stage");if(!((e.ctrlKey||e.metaKey?t.matches("[type=text], [type=number]"):t.matches("select, input:not([type=checkbox])")&&e.key!=="Escape")||!n&&/^(Enter| )$/.test(e.key))){if(e.key===" ")this.pointers.pans=!0;else if(e.key==="?")this.dialog="keys";else if(this.editor.isHeld)e.key==="Escape"&&this.pointers.cancel();else if(!Ta(this.editor,e))return;e.preventDefault(),e.stopPropagation(),this.requestUpdate()}}onDrop(e){e.preventDefault();let[t]=e.dataTransfer?.files??[];t&&Fn(this,this.engine,t)}update(e){if(this.editor?.engine!==this.engine){let n=()=>this.requestUpdate();this.editor=new Bs(this.engine,n,r=>H(this,js(r))),this.pointers=new Hs(this.editor,n)}this.editor.follow();let t=this.shadowRoot?.activeElement;super.update(e),t&&!t.isConnected&&this.focusStage()}updated(){let e=this.editor.only?.key;e&&e!==this.listedKey&&[...this.renderRoot.querySelectorAll("li.selected")].at(-1)?.scrollIntoView({block:"nearest",inline:"nearest"}),this.listedKey=e}focusStage(){this.renderRoot.querySelector(".stage")?.focus({preventScroll:!0})}render(){let{editor:e}=this;return e.arrangement.layout?e.items.length?c`
      <div class="page" @keydown=${this.onKey}>
        <header class="row">
          <h1>Layout</h1>
          <hc-saved-layouts class="grow"></hc-saved-layouts>
          ${this.renderButton(Bt,"Floor plan",()=>this.show("plan"))}
          ${this.renderButton(Yr,"Sweep across",()=>pi(e,oe.sweep))}
          ${this.renderButton(Zr,"Sweep down",()=>pi(e,oe.sweepDown))}
        </header>
        <div class="work">
          ${this.renderDesk()}
          <aside>
            ${va(e,()=>this.focusStage())}
            <section class="card stack inspector" aria-label="Selection">${Aa(e)}</section>
          </aside>
        </div>
        <p class="unseen" role="status">${e.news}</p>
      </div>
      ${this.dialog==="plan"?c`<hc-plan-dialog @close=${()=>this.show()}></hc-plan-dialog>`:m}
      ${this.dialog==="keys"?this.renderKeys():m}`:c`<hc-welcome></hc-welcome>`:m}show(e){this.dialog=e}renderButton(e,t,n){let[r,o]=t.split(" ");return c`<button aria-label=${t} title=${t} @click=${n}>${w(e)}<span class="words">${r}<span> ${o}</span></span></button>`}renderDesk(){let{editor:e,pointers:t}=this,n=r=>Bi(e,r);return c`
      <div class="desk" @dragover=${r=>r.preventDefault()} @drop=${this.onDrop}>
        <div class="stage" tabindex="0" role="application" ${sa(this.watchSize)}
          aria-label="The room. Press N for the next device, the arrows to move it, and ? for all keys."
          style=${Wt({cursor:t.pans?"grab":t.cursor})}
          @pointerdown=${t.onDown} @pointermove=${t.onMove} @pointerleave=${t.onLeave}
          @pointerup=${t.onUp} @pointercancel=${t.onUp}
          @dblclick=${t.onDoubleClick} @wheel=${t.onWheel}
          @keyup=${this.endPanning} @blur=${this.endPanning}>
          <hc-layout-lamps .editor=${e} .items=${e.items} .view=${e.camera.stamp}></hc-layout-lamps>
          <svg class="overlay" aria-hidden="true">${Xa(e,t)}</svg>
        </div>
        <div class="bar row" role="group" aria-label="Tools">
          ${[oe.undo,oe.redo,oe.snap].map(n)}
          <span class="grow"></span>
          ${n(oe.zoomOut)}
          <span class="zoom small muted">${Math.round(e.camera.zoom*100)}%</span>
          ${[oe.zoomIn,oe.fit].map(n)}
          <span class="help">${E(Pr,"Keys",()=>this.show("keys"))}</span>
        </div>
      </div>`}renderKeys(){let e=[...Object.entries(Ca),...Object.values(oe).map(({label:t,key:n})=>[t,n])];return c`
      <hc-dialog heading="Keys" wide @close=${()=>this.show()}>
        <dl class="keys">
          ${e.map(([t,n])=>c`<div class="row"><dt>${t}</dt><dd><code>${n}</code></dd></div>`)}
        </dl>
      </hc-dialog>`}};gi.styles=[_,Ja,ja],d([v()],gi.prototype,"dialog",2),gi=d([g("hc-layout-view")],gi);var Fl=3e4,Fe=class extends x{constructor(){super(...arguments);this.kind="stream";this.name="";this.source="";this.problem="";this.isBusy=!1;this.close=()=>this.dispatchEvent(new Event("close"))}async add(){let{kind:e,source:t}=this,n=this.name.trim()||(e==="stream"?"Stream":void 0);this.isBusy=!0,this.problem="";try{await this.engine.call(`add_${e}`,{name:n,[e==="stream"?"url":"entity_id"]:t}),this.close()}catch(r){this.problem=r.message}this.isBusy=!1}renderCameras(){let e=async()=>this.engine.connection.entities?.(),t=this.engine.cached("camera names",e,Fl).value;if(!t)return m;let n=Object.entries(t).filter(([o])=>o.startsWith("camera.")).map(([o,a])=>({value:o,label:a||o}));if(!n.length)return U("Home Assistant has no cameras.");let r=o=>{this.source=o,this.name=n.find(({value:a})=>a===o)?.label??""};return c`<hc-select label="Camera" .options=${n} .value=${this.source} .set=${r}></hc-select>`}renderAddress(){return c`<hc-text label="Address" eager placeholder="rtsp://user:password@192.168.1.20/live"
      hint="RTSP, RTMP, HLS or MJPEG. Afterwards only its host is shown."
      .value=${this.source} .set=${e=>this.source=e}></hc-text>`}render(){return c`
      <hc-dialog heading="Add a ${this.kind}" @close=${this.close}>
        <div class="stack">
          ${this.kind==="stream"?this.renderAddress():this.renderCameras()}
          <hc-text label="Name" eager .value=${this.name} .set=${e=>this.name=e}></hc-text>
          ${U(this.problem,"error")}
        </div>
        <button slot="actions" @click=${this.close}>Cancel</button>
        <button slot="actions" class="primary" ?disabled=${!this.source||this.isBusy} @click=${this.add}>${this.isBusy?"Connecting\u2026":"Add"}</button>
      </hc-dialog>`}};Fe.styles=O,d([b()],Fe.prototype,"kind",2),d([v()],Fe.prototype,"name",2),d([v()],Fe.prototype,"source",2),d([v()],Fe.prototype,"problem",2),d([v()],Fe.prototype,"isBusy",2),Fe=d([g("hc-add-live")],Fe);var Xl=512*2**20,jl=.5,Ul=12,Jl=-32e3,Kl={cover:"Fill",contain:"Show all of it",stretch:"Stretch",tile:"Tile"},Ae=class extends x{constructor(){super(...arguments);this.uploads=[];this.search="";this.target="all";this.fit="cover";this.sending=Promise.resolve()}take(e){for(let t of this.engine.can("admin")?e??[]:[]){let n={file:t,share:0};this.uploads=[...this.uploads,n],this.sending=this.sending.then(()=>this.send(n))}this.chooser.value=""}async send(e){let{file:t}=e;try{if(t.size>Xl)throw new Error("It is larger than 512 MiB.");let n=await this.engine.upload(t,o=>{e.share=o,this.requestUpdate()}),r=t.name.replace(/(?<=.)\.\w+$/,"").slice(0,100);await this.engine.call("add_asset",{upload_id:n,name:r}),this.forget(e)}catch(n){e.problem=L(n.message.replace(/^Upload ID: /,"")),this.requestUpdate()}}forget(e){this.uploads=this.uploads.filter(t=>t!==e)}async show({id:e,name:t}){let[n="",r]=this.target.split(/:(.*)/),o=r?{[n]:[r]}:{},a={asset:e,fit:this.fit,transition_s:jl,...o},l=await this.act("show_asset",a);l?.problem&&H(this,new Error(`${t} cannot be shown: ${l.problem}`))}async rename({id:e,name:t}){let r=await q(this,{heading:"Rename",action:"Rename",field:{label:"Name",value:t}});r&&await this.act("rename_asset",{asset:e,name:r})}async discard({id:e,name:t}){let n=`Delete ${t}?`;if(await C(this,{heading:n,action:"Delete",danger:!0}))try{await this.engine.call("delete_asset",{asset:e})}catch(r){let{code:o,details:a}=r;if(o!==Jl||!Array.isArray(a.used_by))return H(this,r);let l=`It is used by ${a.used_by.join(", ")}.`;await C(this,{heading:n,text:l,action:"Delete anyway",danger:!0})&&await this.act("delete_asset",{asset:e,force:!0})}}drop(e){e.preventDefault(),this.take(e.dataTransfer?.files)}render(){let e=Et(this.engine),t=this.engine.can("admin");return c`
      <div class="page" @dragover=${n=>n.preventDefault()} @drop=${this.drop}>
        <header class="row wrap">
          <h1 class="grow">Media</h1>
          <button aria-label="Add a stream" ?hidden=${!t} @click=${()=>this.adding="stream"}>${w(qi)}Stream</button>
          <button aria-label="Add a camera" ?hidden=${!t||this.engine.connection.standalone} @click=${()=>this.adding="camera"}>${w(Wi)}Camera</button>
          <button class="primary" ?hidden=${!t} @click=${()=>this.chooser.click()}>${w(ds)}Upload</button>
          <input type="file" multiple hidden accept="image/*,video/*,.mkv" @change=${()=>this.take(this.chooser.files)} />
        </header>
        ${this.uploads.length?c`<section class="card list" aria-label="Uploads">${this.uploads.map(n=>this.renderUpload(n))}</section>`:m}
        ${e&&(e.length?this.renderAssets(e):this.renderEmpty(t))}
      </div>
      ${this.adding?c`<hc-add-live kind=${this.adding} @close=${()=>this.adding=void 0}></hc-add-live>`:m}`}renderEmpty(e){return Ne(es,"No media yet",e?"Drop pictures, GIFs or videos here to show them on your lights and displays.":"An administrator can add pictures, videos and cameras.")}renderUpload(e){let{file:t,share:n,problem:r}=e,o=r?c`<span class="error" role="alert">${r}</span>`:n<1?c`<progress aria-label=${t.name} .value=${n}></progress>`:"Checking\u2026";return c`<div class="item">${A(t.name,o)}${r?E(le,"Dismiss",()=>this.forget(e)):m}</div>`}get targets(){let{zones:e,devices:t}=this.lights,n=(r,o)=>o.map(([a,{name:l}])=>({value:`${r}:${a}`,label:l,name:l})).sort(Se);return[{value:"all",label:"All lights"},...n("zones",Object.entries(e).filter(([,r])=>r.light)),...n("devices",Object.entries(t).filter(([,r])=>!r.released))]}renderAssets(e){let t=e.filter(n=>Y(this.search,n.name,Ti(n)));return c`
      <div class="pair choices">
        <hc-select label="Show on" .options=${this.targets} .value=${this.target} .set=${n=>this.target=n}></hc-select>
        <hc-select label="Fit" .options=${B(Kl)} .value=${this.fit} .set=${n=>this.fit=n}></hc-select>
        ${e.length>=Ul||this.search?be("Search media",this.search,n=>this.search=n):m}
      </div>
      <div class="grid">${pe(t,({id:n})=>n,n=>this.renderAsset(n))}</div>`}renderAsset(e){let{id:t,name:n,showing:r,problem:o}=e,a=o?c`<span class="error">${L(o)}</span>`:c`<span class="detail truncate">${Ti(e)}</span>`,l=[E(Te,"Rename",()=>this.rename(e)),E(de,"Delete",()=>this.discard(e))];return c`
      <article class="card" aria-label=${n} aria-current=${r}>
        <button class="picture" aria-label="Show ${n}" @click=${()=>this.show(e)}>
          <hc-asset-picture asset=${t}></hc-asset-picture>
          <span class="badge">${r?"Showing":"Show"}</span>
        </button>
        <div class="row wrap">${A(n,a)}<span class="actions">${this.engine.can("admin")?l:m}</span></div>
      </article>`}};Ae.styles=[O,y`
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
    `],d([v()],Ae.prototype,"uploads",2),d([v()],Ae.prototype,"adding",2),d([v()],Ae.prototype,"search",2),d([v()],Ae.prototype,"target",2),d([v()],Ae.prototype,"fit",2),d([nt("input[type=file]")],Ae.prototype,"chooser",2),Ae=d([g("hc-media-view")],Ae);var jn="Follow scene",Ka=48,Ji=class extends x{render(){let i=Object.entries(this.lights.devices),e=i.length-Ka;return c`
      <div class="grid">${i.slice(0,Ka).map(([t,n])=>this.renderTile(t,n))}</div>
      ${e>0?c`<p class="muted small">And ${z(e,"more device")}.</p>`:m}`}renderTile(i,e){let{health:t,light:n}=e,r=this.engine.can("control")&&!e.released,o=n.effect!==jn&&!e.display,a=t.state==="ok",l=e.display?"Display":z(e.led_count,"LED"),p=a?o?n.effect??"Its own colour":l:L(t.problem??t.state);return c`
      <div class="card row">
        <div class="grow">
          <p class="name truncate" title=${e.name}>${e.name}</p>
          <p class="small truncate ${a||e.released?"muted":"warning"}" title=${p}>${p}</p>
          ${o&&r?c`<button class="small" @click=${()=>this.act("set_light",{device:i,effect:jn})}>${jn}</button>`:m}
        </div>
        ${r?c`<hc-switch title=${e.name} .value=${n.on} .set=${h=>this.act("set_light",{device:i,on:h})}></hc-switch>`:m}
      </div>`}};Ji.styles=[_,y`
      :host { display: grid; gap: 8px; }
      .grid { --column: 168px; gap: 8px; }
      .card { padding: 9px 12px; border-radius: 12px; }
      .name { font-weight: 550; }
      button, button:hover { min-height: 0; padding: 0; background: none; color: var(--hc-accent); }
    `],Ji=d([g("hc-device-tiles")],Ji);var Hl=[{id:"borealis",name:"Borealis"},{id:"plasma",name:"Plasma"},{id:"fireplace",name:"Fireplace"},{id:"ocean_waves",name:"Ocean Waves"},{id:"lava_lamp",name:"Lava Lamp"},{id:"spectrum",name:"Spectrum"}],Ct=class extends x{setLight(i){return this.act("set_light",i)}play(i){return this.setLight({effect:i,transition_s:Pi})}placeOf({clientX:i,clientY:e}){let{left:t,top:n,width:r,height:o}=this.room.getBoundingClientRect(),a=l=>Math.min(Math.max(l,0),1);return{x:a((i-t)/r),y:a((e-n)/o)}}point(i){let e=i.type==="pointerleave";this.pointedAt=e?void 0:this.room.deviceAt(this.placeOf(i))}render(){if(!Object.keys(this.lights.devices).length)return c`<hc-welcome></hc-welcome>`;let i=this.engine.can("control"),e=i&&jt(this.engine).effect?.category==="interactive",n=this.lights.devices[this.pointedAt??""]?.name??(e?"Tap the room to set it off":void 0);return c`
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
      </div>`}renderMaster(i){let{on:e,brightness:t,rgb:n}=this.lights.output.light,r=Re(this.engine)?.playlist;return c`
      <section class="card stack">
        <div class="master row">
          <button class="power ${e?"primary":""}" role="switch" aria-checked=${e} aria-label="Power" title="Power"
            ?disabled=${!i} @click=${()=>this.setLight({on:!e})}>${w(Fr)}</button>
          <hc-slider class="grow" label="Brightness" min="1" max="100" step="1" unit="%" .value=${t}
            ?disabled=${!i} .set=${o=>this.setLight({brightness:o})}></hc-slider>
        </div>
        <div class="row" ?hidden=${!i}>
          <hc-effect-picker class="grow" .value=${Re(this.engine)?.effect?.id} .set=${o=>this.play(o)}></hc-effect-picker>
          <hc-color wheel title="Show one colour" .value=${Ze(n,255)} .set=${o=>this.setLight({color:o})}></hc-color>
        </div>
        ${r&&i?c`<div class="row"><p class="grow truncate"><span class="muted">Playlist</span> ${r.name}</p>
                ${E(rs,"Next in the playlist",()=>this.act("next_in_playlist"))}</div>`:m}
      </section>`}renderScenes(){let i=Object.entries(this.lights.scenes),e=this.engine.can("admin"),t=Re(this.engine)?.scene.id;return c`
      <section class="card stack" ?hidden=${!i.length&&!e}>
        <h3>Scenes</h3>
        <div class="scenes row wrap">
          ${i.map(([n,{name:r}])=>c`<button class="chip" aria-pressed=${n===t}
              @click=${()=>this.act("turn_on_scene",{name:n})}><span class="truncate">${r}</span></button>`)}
          ${e?c`<button class="chip quiet muted" @click=${()=>Zt(this)}>${w(pr)}Save as scene</button>`:m}
        </div>
      </section>`}renderFavorites(){let i=Xt(this.engine);if(!i)return m;let e=this.lights.output.light.effect;return c`
      <h3>${i.length?"Favourites":"To try"}</h3>
      <div class="looks grid">
        ${(i.length?i:Hl).map(({id:t,name:n})=>c`<button class="tile" aria-pressed=${n===e} @click=${()=>this.play(t)}>
            <hc-thumbnail effect=${t}></hc-thumbnail><span class="truncate">${n}</span>
          </button>`)}
      </div>`}};Ct.styles=[_,Ut,y`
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
    `],d([v()],Ct.prototype,"pointedAt",2),d([nt("hc-room")],Ct.prototype,"room",2),Ct=d([g("hc-room-view")],Ct);function vi(s){return s.query("list_scene_looks").value?.scenes}function qs({scene:s,effect_id:i,preset_id:e},t){let n=dt(t)?.find(({id:r})=>r===e);return(s??n??je(t,i))?.name??`${i}`}function Un(s,i){let e=s.map((t,n)=>{let r=100*(n+.5)/s.length;return`radial-gradient(${25+70/s.length}% 115% at ${r}% ${n%2?15:90}%, ${t}, transparent)`});return c`<span class=${i} style="background: ${[...e,"var(--hc-night)"].join()}"></span>`}function Gs(s="",i){return i?.colors||!s?Un(i?.colors??[],"emblem"):c`<hc-thumbnail class="emblem" effect=${s}></hc-thumbnail>`}var ql=["Scenes","Presets","Effects"],yt=class extends x{constructor(){super(...arguments);this.search=""}render(){let e={Scenes:vi(this.engine),Presets:dt(this.engine)?.toSorted(Se),Effects:Me(this.engine)?.filter(r=>!lt(r)&&!r.unavailable)},t=this.kind??(Object.keys(this.lights.scenes).length?"Scenes":"Effects"),n=(e[t]??[]).filter(({name:r})=>Y(this.search,r));return c`
      <div class="stack">
        <div class="row">${ql.map(r=>c`<button class="chip" aria-pressed=${r===t} @click=${()=>this.kind=r}>${r}</button>`)}</div>
        ${be(`Search ${t.toLowerCase()}`,this.search,r=>this.search=r)}
        <div class="looks">
          ${n.map(({id:r,name:o,...a})=>c`<button class="entry quiet" aria-label="Add ${o}" @click=${()=>this.pick({[t==="Scenes"?"scene":"effect"]:r})}>${Gs(r,a)}${A(o)}${w(I)}</button>`)}
          <p class="empty" ?hidden=${n.length>0}>None to add.</p>
        </div>
      </div>`}};yt.styles=[O,y`
      .looks { height: min(440px, 55dvh); margin: 0 -10px; overflow: auto; }
      .entry { display: flex; width: 100%; padding-block: 5px; outline-offset: -2px; }
      .name { font-weight: 400; }
      svg { color: var(--hc-muted); }
    `],d([b({attribute:!1})],yt.prototype,"pick",2),d([v()],yt.prototype,"search",2),d([v()],yt.prototype,"kind",2),yt=d([g("hc-look-picker")],yt);var Gl=32;function Jn({id:s,playing:i},e){return i?[E(rs,"Skip",()=>e("next_in_playlist")),E(Wr,"Stop",()=>e("stop_playlist"))]:c`<button @click=${()=>e("start_playlist",{playlist:s})}>${w(Br)}Play</button>`}var bt=class extends x{constructor(){super(...arguments);this.newName="";this.change=e=>this.act("update_playlist",{playlist:this.playlist?.id,...e});this.add=async e=>{if(this.playlist)return this.change({add:[e]});let t={name:this.newName,entries:[e]},n=await this.act("save_playlist",t);n&&R(`scenes/${n.playlist.id}`)}}async keep(e){this.outdated!==this.playlist&&(this.outdated=this.playlist,await this.change({keep:e})||(this.outdated=void 0))}async rename({name:e}){let n=await q(this,{heading:"Rename playlist",action:"Rename",field:{label:"Playlist name",value:e}});n&&await this.change({name:n})}async discard({id:e,name:t}){let n={heading:`Delete ${t}?`,text:"Its scenes and presets stay.",action:"Delete",danger:!0};await C(this,n)&&await this.act("delete_playlist",{playlist:e})&&R("scenes")}render(){let{playlist:e}=this;return c`
      <div class="page">
        <header class="row">
          ${E(Dt,"All scenes",()=>R("scenes"))}
          <h1 class="grow truncate">${e?.name??this.newName}</h1>
          ${e&&[E(Te,"Rename",()=>this.rename(e)),E(de,"Delete playlist",()=>this.discard(e)),Jn(e,(t,n)=>this.act(t,n))]}
        </header>
        <div class="columns">
          ${e?c`<div class="stack">${this.renderEntries(e)}${this.renderTiming(e)}</div>`:c`<div class="card">${Ne(ns,"Nothing to play yet","Add the first scene, preset or effect.")}</div>`}
          <section class="card stack"><h2>Add looks</h2><hc-look-picker .pick=${this.add}></hc-look-picker></section>
        </div>
      </div>`}renderEntries({entries:e,position:t}){let n=vi(this.engine),r=[...e.keys()],o=e.map((a,l)=>{let p=qs(a,this.engine),h=a.scene?"Scene":a.preset_id?"Preset":"Effect",u=$=>this.keep(r.with(l,l+$).with(l+$,l));return c`
        <div class="row" role="listitem" aria-label=${p}>
          ${Gs(a.preset_id??a.effect_id,n?.find(({id:$})=>$===a.scene?.id))}
          ${A(p,l===t?c`<span class="accent">Showing now</span>`:h)}
          ${e.length>1?[fs(l,e.length,u),E(le,"Remove",()=>this.keep(r.toSpliced(l,1)))]:m}
        </div>`});return c`<section class="card list" role="list">${o}</section>`}renderTiming({seconds:e,beats:t,shuffle:n,transition_s:r}){let o=a=>l=>this.change({[a]:l});return c`
      <section class="card stack">
        <h2>Timing</h2>
        <hc-select label="Move on" .options=${B({time:"After a time",beats:"After some beats of the music"})} .value=${t?"beats":"time"}
          .set=${a=>this.change({beats:a==="beats"?Gl:0})}></hc-select>
        <div class="pair">
          ${t?G("Beats",t,o("beats")):m}
          ${G(t?"Seconds in silence":"Seconds each",e,o("seconds"))}
          ${G("Fade (seconds)",r,o("transition_s"))}
        </div>
        <hc-switch label="Shuffle" .value=${n} .set=${o("shuffle")}></hc-switch>
      </section>`}};bt.styles=[O,y`.list .row { gap: 0; } .emblem { margin-right: 12px; }`],d([b({attribute:!1})],bt.prototype,"playlist",2),d([b()],bt.prototype,"newName",2),d([v()],bt.prototype,"outdated",2),bt=d([g("hc-playlist-page")],bt);var Wl={Linear:"Even",EaseIn:"Slow start",EaseOut:"Slow end",EaseInOut:"Slow start and end"},yi=class extends x{constructor(){super(...arguments);this.sceneId="";this.close=()=>this.dispatchEvent(new Event("close"));this.change=e=>this.act("update_scene",{scene:this.sceneId,...e})}setOrClear(e,t){return this.change(t===""?{clear:[e]}:{[e]:t})}async discard({id:e,name:t}){let n=`Delete ${t}?`;await C(this,{heading:n,text:"It also leaves every playlist, and automations that use it will fail.",action:"Delete",danger:!0})&&await this.act("delete_scene",{scene:e})&&this.close()}render(){let e=this.ask("get_scene",{scene:this.sceneId});if(!e)return m;let{transition:t,activation_brightness:n,unassigned_behavior:r}=e,o=this.ask("list_layouts")?.layouts??[],a=e.zones.filter(({role:h})=>h!=="display"),l={off:"Go dark",hold:"Keep their last picture",...Object.fromEntries(a.map(({id:h,name:u})=>[h,`Show ${u}`]))},p=h=>this.change(a.some(({id:u})=>u===h)?{fallback_zone:h}:{unassigned_behavior:h});return c`
      <hc-dialog heading="Scene settings" @close=${this.close}>
        <div class="stack">
          <hc-text label="Name" .value=${e.name} .set=${h=>this.act("rename_scene",{scene:e.id,name:h})}></hc-text>
          <hc-text label="Note" placeholder="Optional" .value=${e.description??""} .set=${h=>this.setOrClear("description",h)}></hc-text>
          <div class="pair">
            ${G("Fade (seconds)",t.duration_ms/1e3,h=>this.change({transition:{duration_ms:Math.round(h*1e3)}}))}
            <hc-select label="Pace" placeholder="Its own curve" .options=${B(Wl)} .value=${t.easing} .set=${h=>this.change({transition:{easing:h}})}></hc-select>
          </div>
          <hc-switch label="Set the brightness too" .value=${n!==null} .set=${h=>this.setOrClear("activation_brightness",h?1:"")}></hc-switch>
          <hc-slider label="Brightness" ?hidden=${n===null} .value=${n??1} .set=${h=>this.change({activation_brightness:h})}></hc-slider>
          <hc-select label="Layout" ?hidden=${o.length<2} .value=${e.layout_id??""} .set=${h=>this.setOrClear("layout",h)}
            .options=${[{value:"",label:"Whichever is active"},...o.map(({id:h,name:u})=>({value:h,label:u}))]}></hc-select>
          <hc-select label="LEDs outside every zone" .options=${B(l)} .value=${typeof r=="string"?r:r.fallback} .set=${p}></hc-select>
          <button @click=${()=>$s(this,e.name)}>Replace with what is showing</button>
        </div>
        <button slot="actions" class="quiet danger" @click=${()=>this.discard(e)}>Delete scene</button>
        <button slot="actions" class="primary" @click=${this.close}>Done</button>
      </hc-dialog>`}};yi.styles=[O,y`:host { display: contents; } .danger { margin-right: auto; }`],d([b()],yi.prototype,"sceneId",2),yi=d([g("hc-scene-settings")],yi);var st=class extends x{constructor(){super(...arguments);this.path="";this.search="";this.settingsOf="";this.newName=""}async createPlaylist(e){let n=await q(this,{heading:"New playlist",action:"Create",field:{label:"Playlist name"}});if(n){if(e.some(r=>r.name.toLowerCase()===n.toLowerCase()))return H(this,new Error(`A playlist named ${n} exists. Choose another name.`));this.newName=n,R("scenes/new")}}render(){let e=this.ask("list_playlists")?.playlists,t=vi(this.engine);if(!e||!t)return m;let n=this.engine.can("admin"),r=e.find(({id:a})=>a===this.path);if(n&&(r||this.path&&this.newName))return c`<hc-playlist-page .playlist=${r} newName=${this.newName}></hc-playlist-page>`;let o=e.filter(({name:a})=>Y(this.search,a));return c`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Scenes</h1>
          ${t.length+e.length?be("Search",this.search,a=>this.search=a):m}
          <button aria-label="New playlist" ?hidden=${!n} @click=${()=>this.createPlaylist(e)}>${w(I)}Playlist</button>
          <button class="primary" ?hidden=${!n} @click=${()=>Zt(this)}>Save this look</button>
        </header>
        <div class="grid playlists" ?hidden=${!o.length}>${o.map(a=>this.renderPlaylist(a))}</div>
        ${hi([t,this.search,n],()=>this.renderScenes(t))}
      </div>
      ${this.settingsOf in this.lights.scenes?c`<hc-scene-settings sceneId=${this.settingsOf} @close=${()=>this.settingsOf=""}></hc-scene-settings>`:m}`}renderPlaylist(e){let{id:t,name:n,entries:r,beats:o,seconds:a,playing:l,position:p=-1}=e,h=r[p],u=h?`Playing ${qs(h,this.engine)}`:ce(z(r.length,"look"),`${o?z(o,"beat"):Nt(a)} each`);return c`
      <article class="card row" aria-label=${n} aria-current=${l}>
        <button class="entry bare grow" ?inert=${!this.engine.can("admin")} @click=${()=>R(`scenes/${t}`)}>${J(ns,l?"accent":"muted")}${A(n,u)}</button>
        ${Jn(e,($,k)=>this.act($,k))}
      </article>`}renderScenes(e){if(!e.length)return Ne(ss,"No scenes yet","Get the room looking right, then save the look. A scene brings it back with one tap, by voice or from an automation.");let t=e.filter(n=>Y(this.search,n.name,n.description??"",...n.effects));return t.length?c`<div class="grid scenes">${pe(t,({id:n})=>n,n=>this.renderScene(n))}</div>`:c`<p class="empty">No scene matches.</p>`}renderScene({id:e,name:t,description:n,effects:r,colors:o,active:a}){let l=c`<span class="detail truncate">${n||r.join(", ")||"Dark"}</span>`;return c`
      <article class="card scene" aria-label=${t} aria-current=${a}>
        <button class="bare" title=${t} @click=${()=>this.act("turn_on_scene",{name:e})}>${Un(o,"glow")}${A(t,l)}</button>
        ${a?c`<span class="badge">${w(ct)}Active</span>`:m}
        ${this.engine.can("admin")?E(gr,"Settings",()=>this.settingsOf=e):m}
      </article>`}};st.styles=[O,y`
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
    `],d([b()],st.prototype,"path",2),d([v()],st.prototype,"search",2),d([v()],st.prototype,"settingsOf",2),d([v()],st.prototype,"newName",2),st=d([g("hc-scenes-view")],st);var Zl={Play:[{id:"room",title:"Room",icon:os,role:"read"},{id:"effects",title:"Effects",icon:hr,role:"control"},{id:"scenes",title:"Scenes",icon:ss,role:"control"}],Design:[{id:"layout",title:"Layout",icon:Er,role:"admin"},{id:"layers",title:"Layers",icon:ts,role:"control"},{id:"media",title:"Media",icon:es,role:"control"},{id:"faces",title:"Faces",icon:Ir,role:"control"}],"Set up":[{id:"devices",title:"Devices",icon:$t,role:"admin"},{id:"audio",title:"Audio",icon:so,role:"control"},{id:"import",title:"Import",icon:Vi,role:"admin"},{id:"agents",title:"Agents",icon:Jr,role:"admin"},{id:"diagnostics",title:"Diagnostics",icon:Gr,role:"admin"}]};function Kn(s){return`hc-${s.id}-view`}function Ha(s){let i=e=>s(e.role)&&customElements.get(Kn(e));return Object.entries(Zl).map(([e,t])=>[e,t.filter(i)]).filter(([,e])=>e.length)}var qa=4,Tt=class extends Ce{constructor(){super(...arguments);this.showsMore=!1;this.refresh=()=>this.requestUpdate()}connectedCallback(){super.connectedCallback(),addEventListener("hashchange",this.refresh),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("hashchange",this.refresh),this.stopListening?.(),this.stopListening=void 0}willUpdate(e){!this.isConnected||this.stopListening&&!e.has("engine")||(this.stopListening?.(),this.stopListening=this.engine.listen(this.refresh))}showMore(e){this.showsMore=e}open(e){this.showsMore=!1,R(e.id)}render(){let e=Ha(h=>this.engine.can(h)),t=e.flatMap(([,h])=>h),n=$o(),r=t.find(({id:h})=>h===n.view),o=r??t[0],a=h=>c`
      <button class="quiet" aria-current=${h===o?"page":"false"} @click=${()=>this.open(h)}>
        ${w(h.icon)}<span>${h.title}</span>
      </button>`,l=t.slice(qa),p=c`<slot name="footer"></slot>`;return c`
      <hc-surface .engine=${this.engine}>
        <div class="frame">
          <nav class="rail" aria-label="Views">
            ${yo}
            ${e.map(([h,u])=>c`<h3>${h}</h3>${u.map(a)}`)}
            <div class="grow"></div>
            ${this.showsMore?m:p}
          </nav>
          <div class="content">
            ${this.engine.lights&&!this.engine.online?c`<p class="away warning" role="status">The engine is away. Reconnecting…</p>`:m}
            ${o&&se(o,this.renderView(o,r?n.rest:""))}
          </div>
          <nav class="bar" aria-label="Views" ?hidden=${t.length<2}>
            ${t.slice(0,qa).map(a)}
            <button class="quiet" ?hidden=${!l.length} aria-current=${o&&l.includes(o)?"page":"false"}
              @click=${()=>this.showMore(!0)}>${w(fr)}<span>More</span></button>
          </nav>
        </div>
        ${this.showsMore?c`<hc-dialog heading="More" @close=${()=>this.showMore(!1)}><div class="more">${l.map(a)}${p}</div></hc-dialog>`:m}
      </hc-surface>`}renderView(e,t){if(!this.engine.lights)return c`<p class="empty" role="status">Connecting to the engine…</p>`;let n=go(Kn(e));return vo`<main><${n} .path=${t}></${n}></main>`}};Tt.styles=[_,bo,y`
      :host, hc-surface, .frame { height: 100%; }
      hc-surface { container: studio / inline-size; }
      .frame { display: flex; background: var(--hc-page); }
      .content { flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
      main { flex: 1; min-height: 0; overflow: auto; }
      .away { padding: 8px; text-align: center; background: color-mix(in srgb, currentColor 13%, transparent); }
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
    `],d([b({attribute:!1})],Tt.prototype,"engine",2),d([v()],Tt.prototype,"showsMore",2),Tt=d([g("hc-studio")],Tt);export{yo as a,bo as b,Tt as c};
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
